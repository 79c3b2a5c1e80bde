shared_sources += files('benchmarks.c', 'entries.c', 'project-file.c', 'project-requests.c', 'project.c')
