export_sources = files('export.c', 'folder.c', 'literal.c', 'template-data.c', 'source-tree.c', 'template.c')
template_folder = meson.project_source_root() / 'data/templates'
export_sources += gnome.compile_resources(
  'template-resources',
  template_folder / 'templates.gresource.xml',
  source_dir: template_folder,
  c_name: 'templates',
)

export_dep = declare_dependency(
  link_with: static_library('export', export_sources, dependencies: report_dep),
  dependencies: report_dep,
)
