engine_sources += files(
  'cases.c',
  'census.c',
  'class.c',
  'feedback.c',
  'grading.c',
  'hand-ins.c',
  'lesson.c',
  'requirements.c',
  'starter.c',
)
engine_sources += gnome.compile_resources('lesson-resources', 'lesson.gresource.xml', c_name: 'lesson')
