engine_sources += files(
  'check.c',
  'checker.c',
  'cures.c',
  'findings.c',
  'instrumented.c',
  'records.c',
  'rewrite-cache.c',
  'shadows.c',
  'wording.c',
)
