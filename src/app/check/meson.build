check_ui_dep = declare_dependency(
  link_with: static_library('check-ui', 'checking.c', 'findings.c', dependencies: app_shared_dep),
  dependencies: app_shared_dep,
)
