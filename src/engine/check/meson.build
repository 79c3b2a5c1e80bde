engine_sources += files('check.c', 'simulators.c')
