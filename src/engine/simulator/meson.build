engine_sources += files('clues.c', 'findings.c', 'reports.c', 'wording.c')
