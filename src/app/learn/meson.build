learn_ui_dep = declare_dependency(
  link_whole: static_library(
    'learn-ui',
    'course.c',
    'learn-view.c',
    'lesson-page.c',
    'range-diagram.c',
    'range-panel.c',
    'teach-window.c',
    gnome.compile_resources('learn-resources', 'learn.gresource.xml', c_name: 'learn_ui'),
    dependencies: app_shared_dep,
  ),
)
