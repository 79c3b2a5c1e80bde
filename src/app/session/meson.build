session_store_dep = declare_dependency(
  link_with: static_library('session-store', 'manifest.c', 'store.c', dependencies: app_files_dep),
  dependencies: app_files_dep,
)
