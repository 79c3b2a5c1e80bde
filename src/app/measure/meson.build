measure_ui_dep = declare_dependency(
  link_whole: static_library(
    'measure-ui',
    'history.c',
    'measure-window.c',
    'peak-panel.c',
    'roofline.c',
    gnome.compile_resources('measure-resources', 'measure.gresource.xml', c_name: 'measure'),
    dependencies: app_shared_dep,
  ),
)
