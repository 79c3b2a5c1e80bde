tune_ui_dep = declare_dependency(
  link_whole: static_library(
    'tune-ui',
    'facets.c',
    'heat-map.c',
    'trial-table.c',
    'trials.c',
    'tune-form.c',
    'tune-window.c',
    gnome.compile_resources('tune-resources', 'tune.gresource.xml', c_name: 'tune_ui'),
    dependencies: app_shared_dep,
  ),
)
