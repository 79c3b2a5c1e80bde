engine_sources += files('build-all.c')
