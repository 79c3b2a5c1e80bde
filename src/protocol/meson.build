gdbus_codegen = find_program('gdbus-codegen')
interfaces = []
foreach name : ['worker', 'assist']
  foreach part : [['header', 'h'], ['body', 'c']]
    interfaces += custom_target(
      input: name + '.xml',
      output: '@0@-interface.@1@'.format(name, part[1]),
      command: [
        gdbus_codegen,
        '--interface-prefix=org.opcl.',
        '--interface-info-' + part[0],
        '--output=@OUTPUT@',
        '@INPUT@',
      ],
    )
  endforeach
endforeach

protocol_dep = declare_dependency(
  sources: [interfaces[0], interfaces[2]],
  link_with: static_library('protocol', 'channel.c', 'helper.c', 'service.c', interfaces, dependencies: base_dep),
  dependencies: base_dep,
)
