run_panel_dep = declare_dependency(
  link_whole: static_library(
    'run-panel',
    'edits.c',
    'field.c',
    'form.c',
    'live/auto-run.c',
    'live/candidates.c',
    'live/live-panel.c',
    'live/slider-row.c',
    'menus.c',
    'name-prompt.c',
    'run-panel.c',
    'status.c',
    gnome.compile_resources('run-panel-resources', 'run.gresource.xml', c_name: 'run_panel'),
    dependencies: app_shared_dep,
  ),
  dependencies: check_ui_dep,
)
