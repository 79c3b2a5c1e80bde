gtk_dep = declare_dependency(
  dependencies: [dependency('gtk4', version: '>= 4.8'), dependency('libadwaita-1', version: '>= 1.2')],
)

install_subdir(meson.project_source_root() / 'data/schemes', install_dir: pkgdatadir / 'data')

subdir('files')
subdir('widgets')
subdir('charts')
subdir('project')

app_shared_deps = [common_dep, base_dep, engine_dep, app_files_dep, gtk_dep, dependency('gtksourceview-5', version: '>= 5.6')]

app_shared_dep = declare_dependency(
  link_with: static_library(
    'app-shared',
    shared_sources,
    dependencies: [app_shared_deps, dependency('libcmark', version: '>= 0.30')],
  ),
  dependencies: app_shared_deps,
)

subdir('viewer')
subdir('check')
subdir('run')
subdir('build')
subdir('compare')
subdir('machines')
subdir('measure')
subdir('editor')
subdir('reference')
subdir('learn')
subdir('session')
subdir('tools')
subdir('tune')

app_dep = declare_dependency(
  sources: [
    files(
      'commands/build-commands.c',
      'commands/check-commands.c',
      'commands/commands.c',
      'commands/compare-commands.c',
      'commands/edit-commands.c',
      'commands/typing-commands.c',
      'commands/file-commands.c',
      'commands/general-commands.c',
      'commands/learn-commands.c',
      'commands/machine-commands.c',
      'commands/measure-commands.c',
      'commands/reference-commands.c',
      'commands/run-commands.c',
      'commands/shortcuts-window.c',
      'commands/view-commands.c',
      'commands/viewer-commands.c',
    ),
    files('examples/examples.c', 'examples/gallery.c'),
    files('workspace/noticing.c', 'workspace/opening.c', 'workspace/workspace.c'),
    files('session/session.c', 'session/tabs.c'),
    files('testing/test-saving.c', 'testing/test-window.c'),
    files('application.c', 'window/window.c'),
    gnome.compile_resources('app-resources', 'app.gresource.xml', c_name: 'app', source_dir: icon_folder),
  ],
  dependencies: [
    app_shared_dep,
    compare_ui_dep,
    editor_dep,
    learn_ui_dep,
    machines_ui_dep,
    measure_ui_dep,
    reference_ui_dep,
    run_panel_dep,
    session_store_dep,
    viewer_dep,
    tools_dep,
    tune_ui_dep,
  ],
)
