tools_dep = declare_dependency(
  link_whole: static_library(
    'tools',
    'attribute-list.c',
    'attribute-page.c',
    'compare-page.c',
    'entry-list.c',
    'entry-row.c',
    'entry.c',
    'inventory.c',
    'report-dialogs.c',
    'summary-card.c',
    'tools-window.c',
    gnome.compile_resources('tools-resources', 'tools.gresource.xml', c_name: 'studio_tools'),
    dependencies: [app_common_dep, report_dep],
  ),
  dependencies: [app_common_dep, report_dep],
)
