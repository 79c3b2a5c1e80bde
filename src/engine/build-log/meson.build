text_sources += files('build-log.c', 'diagnostic.c', 'symbols.c')
