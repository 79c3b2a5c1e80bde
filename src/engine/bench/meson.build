engine_sources += files('bench.c', 'peaks.c')
