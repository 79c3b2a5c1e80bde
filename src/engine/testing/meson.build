engine_sources += files('keep.c', 'reference-steps.c', 'reference.c', 'suite-files.c', 'suite.c')
