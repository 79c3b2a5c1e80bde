engine_sources += files('answers.c', 'assistant.c', 'dialect.c', 'known-macros.c')
