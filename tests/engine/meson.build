subdir('model')
subdir('run')
