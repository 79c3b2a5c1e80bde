engine_sources += files('finals.c', 'local-sizes.c', 'validation.c', 'build-pool.c', 'search.c', 'space.c', 'trial.c', 'tune.c', 'tuner.c', 'tuning.c', 'winner.c')
