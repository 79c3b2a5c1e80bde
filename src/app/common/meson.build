app_common_deps = [common_dep, base_dep, engine_dep, app_files_dep, gtk_dep, dependency('gtksourceview-5', version: '>= 5.6')]

app_common_dep = declare_dependency(
  link_with: static_library(
    'app-common',
    'axis.c',
    'bars.c',
    'benchmarks.c',
    'chart.c',
    'colors.c',
    'connection.c',
    'dialogs.c',
    'entries.c',
    'job-window.c',
    'labels.c',
    'markdown.c',
    'names.c',
    'panes.c',
    'project-file.c',
    'project-requests.c',
    'project.c',
    'rows.c',
    'save-as.c',
    'style.c',
    gnome.compile_resources('common-resources', 'common.gresource.xml', c_name: 'app_common'),
    dependencies: [app_common_deps, dependency('libcmark', version: '>= 0.30')],
  ),
  dependencies: app_common_deps,
)
