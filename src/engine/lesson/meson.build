engine_sources += files(
  'cases.c',
  'run-counts.c',
  'batch.c',
  'feedback.c',
  'grading.c',
  'lesson.c',
  'requirements.c',
  'starter.c',
)
engine_sources += gnome.compile_resources('lesson-resources', 'lesson.gresource.xml', c_name: 'lesson')
