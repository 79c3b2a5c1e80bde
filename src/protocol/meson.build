# Two machines work together if these files are the same on both. Reading them makes an edit configure anew.
digest = ''
foreach name : ['message.h', 'message.c', 'worker-calls.h', 'relay.h', 'layout.h', 'repeat-rule.h', 'source-form.h']
  fs.read(name)
  digest += fs.hash(name, 'sha256').substring(0, 4)
endforeach

protocol_dep = declare_dependency(
  link_with: static_library(
    'protocol',
    'channel.c',
    'child.c',
    'confinement.c',
    'helper.c',
    'inbox.c',
    'link.c',
    'message.c',
    'relay.c',
    'remote-worker.c',
    'service.c',
    c_args: '-DPROTOCOL_DIGEST="@0@"'.format(digest),
    dependencies: base_dep,
  ),
  dependencies: base_dep,
)
