engine_sources += files('keep.c', 'suite-files.c', 'suite.c')
