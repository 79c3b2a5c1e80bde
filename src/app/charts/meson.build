shared_sources += files('axis.c', 'bars.c', 'chart.c', 'colors.c')
