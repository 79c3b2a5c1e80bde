engine_sources += files('duel.c', 'finals.c', 'groups.c', 'judge.c', 'lanes.c', 'search.c', 'space.c', 'trial.c', 'tune.c')
