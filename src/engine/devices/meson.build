engine_sources += files(
  'choice.c',
  'device.c',
  'driver.c',
  'engine.c',
  'launcher.c',
  'report.c',
  'session.c',
)
