tools_dep = declare_dependency(
  link_whole: static_library(
    'tools',
    'attribute-list.c',
    'entry-row.c',
    'entry.c',
    'inventory.c',
    'tools-window.c',
    gnome.compile_resources('tools-resources', 'tools.gresource.xml', c_name: 'studio_tools'),
    dependencies: [gtk_dep, engine_dep],
  ),
  dependencies: [gtk_dep, engine_dep],
)
