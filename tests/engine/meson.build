subdir('model')
subdir('run')
subdir('report')
