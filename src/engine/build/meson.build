engine_sources += files('builder.c', 'resolution.c', 'type-probe.c')
