engine_sources += files(
  'check.c',
  'clues.c',
  'findings.c',
  'reports.c',
  'simulators.c',
  'vigil.c',
  'wording.c',
)
