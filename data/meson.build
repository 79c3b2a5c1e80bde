icon_folder = meson.current_source_dir() / 'icons'
po_folder = meson.project_source_root() / 'po'
completions = datadir / 'bash-completion/completions'
desktop_data = []

install_data('completion/opcl', install_dir: completions)

if not get_option('app')
  subdir_done()
endif

install_symlink('opcl-studio', pointing_to: 'opcl', install_dir: completions)
desktop_data += gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

# AppStream takes screenshots only from the web, so they stay a comment until their address is known.
screenshots_url = get_option('screenshots_url')
metainfo = configure_file(
  input: app_id + '.metainfo.xml.in.in',
  output: '@BASENAME@',
  configuration: {
    'screenshots_url': screenshots_url,
    'if_published': screenshots_url == '' ? '<!--' : '',
    'end_if': screenshots_url == '' ? '-->' : '',
  },
)

foreach row : [
  [app_id + '.desktop.in', 'desktop', '.desktop', 'applications'],
  [metainfo, 'xml', '.metainfo.xml', 'metainfo'],
  [app_id + '.mime.xml.in', 'xml', '.xml', 'mime/packages'],
]
  desktop_data += i18n.merge_file(
    input: row[0],
    type: row[1],
    output: app_id + row[2],
    po_dir: po_folder,
    install: true,
    install_dir: datadir / row[3],
  )
endforeach

gnome.post_install(glib_compile_schemas: true, update_desktop_database: true, update_mime_database: true)
