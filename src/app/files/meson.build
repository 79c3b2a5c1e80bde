app_files_dep = declare_dependency(
  link_with: static_library('app-files', 'disk-file.c', 'file-text.c', dependencies: engine_dep),
  dependencies: engine_dep,
)
