engine_sources += files('throughput.c', 'timeline.c')
