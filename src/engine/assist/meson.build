engine_sources += files('answers.c', 'assistant.c', 'dialect.c')
