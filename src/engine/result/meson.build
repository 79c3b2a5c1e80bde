engine_sources += files(
  'build.c',
  'compiled-code.c',
  'counts.c',
  'image-format.c',
  'kernel.c',
  'measurement.c',
  'pictures.c',
  'plan-digest.c',
  'plan.c',
  'range.c',
  'result.c',
  'sampler.c',
)
