cli_dep = declare_dependency(
  sources: files(
    'command-build.c',
    'command-devices.c',
    'command-info.c',
    'command-run.c',
    'flags.c',
    'interrupt.c',
    'invocation.c',
    'main.c',
    'outputs.c',
    'result-json.c',
    'result-text.c',
    'terminal.c',
    'values.c',
    'watcher.c',
  ),
  dependencies: report_dep,
)
