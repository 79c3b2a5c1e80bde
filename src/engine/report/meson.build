report_dep = declare_dependency(
  link_with: static_library('report', 'json-value.c', 'report-json.c', dependencies: engine_dep),
  dependencies: engine_dep,
)
