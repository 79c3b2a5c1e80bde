engine_sources += files('hints.c', 'watchdog.c')
