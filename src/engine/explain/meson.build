engine_sources += files('hints.c', 'requirements.c', 'watchdog.c')
