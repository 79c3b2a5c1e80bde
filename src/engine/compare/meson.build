engine_sources += files('compare.c', 'labels.c', 'matching.c')
