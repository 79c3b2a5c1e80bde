engine_sources += files(
  'choice.c',
  'connecting.c',
  'device.c',
  'driver.c',
  'engine.c',
  'launcher.c',
  'machine.c',
  'platform-report.c',
  'route.c',
  'supervisor.c',
)
