report_sources = files(
  'device-table.c',
  'health.c',
  'json-value.c',
  'report-file.c',
  'report-json.c',
  'report-markdown.c',
  'report-read.c',
  'rows.c',
  'suite-report.c',
  'summary.c',
  'driver-scan.c',
)

report_dep = declare_dependency(
  link_with: static_library('report', report_sources, dependencies: engine_dep),
  dependencies: engine_dep,
)
