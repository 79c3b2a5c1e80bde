base_dep = declare_dependency(
  link_with: static_library(
    'base',
    'fault.c',
    'files.c',
    'parallel.c',
    'paths.c',
    'resources.c',
    'safe-write.c',
    'spread.c',
    'storage.c',
    'tasks.c',
    'waiting.c',
    dependencies: common_dep,
  ),
  dependencies: common_dep,
)
