model_sources = files(
  'build-log.c',
  'diagnostic.c',
  'driver-paths.c',
  'experiment-order.c',
  'experiment-text.c',
  'experiment.c',
  'expression.c',
  'formula.c',
  'lexer.c',
  'number.c',
  'options-edit.c',
  'options.c',
  'pipeline.c',
  'schema.c',
  'slider.c',
  'sources.c',
  'spec.c',
  'spirv.c',
  'symbols.c',
  'text-file.c',
  'usage.c',
  'words.c',
)

model_dep = declare_dependency(
  link_with: static_library('model', model_sources, dependencies: [base_dep, array_dep]),
  dependencies: [base_dep, array_dep],
)
