viewer_dep = declare_dependency(
  link_whole: static_library(
    'viewer',
    'grid.c',
    'image-view.c',
    'picture.c',
    'table-paint.c',
    'table-view.c',
    'view.c',
    'viewer.c',
    gnome.compile_resources('viewer-resources', 'viewer.gresource.xml', c_name: 'studio_viewer'),
    dependencies: [gtk_dep, engine_dep],
  ),
  dependencies: [gtk_dep, engine_dep],
)
