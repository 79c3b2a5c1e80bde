engine_sources += files(
  'binding.c',
  'guesses.c',
  'image-limits.c',
  'images.c',
  'inputs.c',
  'launch-limits.c',
  'loops.c',
  'mistakes.c',
  'passes.c',
  'planner.c',
  'planning.c',
  'sizes.c',
)
