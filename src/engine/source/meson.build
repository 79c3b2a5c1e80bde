text_sources += files(
  'collector.c',
  'driver-paths.c',
  'includes.c',
  'language.c',
  'lexer.c',
  'macros.c',
  'options.c',
  'outline.c',
  'sources.c',
  'spirv.c',
  'usage.c',
)
