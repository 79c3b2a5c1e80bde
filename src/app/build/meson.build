build_ui_dep = declare_dependency(
  link_whole: static_library(
    'build-ui',
    'all-devices.c',
    'code-page.c',
    'host-code.c',
    'kernel-page.c',
    'list-group.c',
    'settings.c',
    'text-page.c',
    gnome.compile_resources('build-resources', 'build.gresource.xml', c_name: 'build'),
    dependencies: [app_shared_dep, export_dep],
  ),
  dependencies: run_panel_dep,
)
