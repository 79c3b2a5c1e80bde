icon_folder = meson.current_source_dir() / 'icons'

if get_option('app')
  gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
  install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
  install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
  i18n.merge_file(
    input: app_id + '.desktop.in',
    output: app_id + '.desktop',
    type: 'desktop',
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: datadir / 'applications',
  )
  gnome.post_install(glib_compile_schemas: true)
endif
