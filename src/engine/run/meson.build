engine_sources += files(
  'canary.c',
  'evaluator.c',
  'execution.c',
  'failure.c',
  'macro-probe.c',
  'progress-poller.c',
  'reference-steps.c',
  'reference.c',
  'request.c',
  'verdict.c',
)
