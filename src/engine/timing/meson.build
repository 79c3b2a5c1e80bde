engine_sources += files('measurement.c', 'throughput.c', 'timeline.c')
