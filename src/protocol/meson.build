gdbus_codegen = find_program('gdbus-codegen')
interfaces = []
foreach name : ['worker', 'assist', 'relay']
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

# Two machines work together if these files are the same on both. Reading them makes an edit configure anew.
digest = ''
foreach name : ['worker.xml', 'relay.xml', 'layout.h', 'repeat-rule.h', 'source-form.h']
  fs.read(name)
  digest += fs.hash(name, 'sha256').substring(0, 4)
endforeach

protocol_dep = declare_dependency(
  sources: [interfaces[0], interfaces[2], interfaces[4]],
  link_with: static_library(
    'protocol',
    'channel.c',
    'child.c',
    'helper.c',
    'inbox.c',
    'link.c',
    'outlet.c',
    'relay.c',
    'relayed.c',
    'replies.c',
    'service.c',
    interfaces,
    c_args: '-DPROTOCOL_DIGEST="@0@"'.format(digest),
    dependencies: base_dep,
  ),
  dependencies: base_dep,
)
