compare_ui_dep = declare_dependency(
  link_whole: static_library(
    'compare-ui',
    'compare-results.c',
    'compare-window.c',
    'expectation-bar.c',
    'expectations.c',
    'keeping.c',
    gnome.compile_resources('compare-resources', 'compare.gresource.xml', c_name: 'compare'),
    dependencies: app_shared_dep,
  ),
  dependencies: [run_panel_dep, viewer_dep],
)
