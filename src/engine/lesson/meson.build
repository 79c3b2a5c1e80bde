engine_sources += files(
  'batch.c',
  'cases.c',
  'feedback.c',
  'grading.c',
  'grading-devices.c',
  'lesson.c',
  'model.c',
  'requirements.c',
  'starter.c',
)
