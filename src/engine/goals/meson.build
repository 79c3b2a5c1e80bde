engine_sources += files('bounds.c', 'build-all.c', 'fetch.c', 'goals.c')
