engine_sources += files(
  'caches.c',
  'canary.c',
  'execution.c',
  'expressions.c',
  'failure.c',
  'job.c',
  'macro-probe.c',
  'reference-steps.c',
  'reference.c',
  'request.c',
  'verdict.c',
)
