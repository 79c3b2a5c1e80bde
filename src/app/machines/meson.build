machines_ui_dep = declare_dependency(
  link_whole: static_library(
    'machines-ui',
    'choices.c',
    'device-chooser.c',
    'machine-bar.c',
    'machine-form.c',
    'machine-row.c',
    'machines-window.c',
    'roster.c',
    gnome.compile_resources('machines-resources', 'machines.gresource.xml', c_name: 'machines_ui'),
    dependencies: app_shared_dep,
  ),
)
