viewer_dep = declare_dependency(
  link_whole: static_library(
    'viewer',
    'baseline.c',
    'grid.c',
    'image-view.c',
    'picture.c',
    'saving.c',
    'sight.c',
    'slice-button.c',
    'table-paint.c',
    'table-view.c',
    'view.c',
    'viewer.c',
    gnome.compile_resources('viewer-resources', 'viewer.gresource.xml', c_name: 'studio_viewer'),
    dependencies: app_common_dep,
  ),
  dependencies: app_common_dep,
)
