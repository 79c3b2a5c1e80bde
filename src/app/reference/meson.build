reference_ui_dep = declare_dependency(
  link_whole: static_library(
    'reference-ui',
    'pages.c',
    'reference-window.c',
    gnome.compile_resources(
      'reference-resources',
      'reference.gresource.xml',
      c_name: 'reference_ui',
      source_dir: meson.project_source_root() / 'data' / 'reference',
    ),
    dependencies: app_shared_dep,
  ),
)
