subdir('model')
subdir('run')
subdir('report')
subdir('timing')
