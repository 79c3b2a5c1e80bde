engine_sources += files('build-all.c', 'fetch.c', 'goals.c')
