foreach name : ['scalar', 'array', 'statistics', 'histogram', 'comparison', 'difference', 'array-file', 'spec']
  sources = files('test-@0@.c'.format(name), 'support.c')
  test(
    name,
    executable('test-' + name, sources, dependencies: name == 'spec' ? engine_text_dep : array_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'array',
    timeout: 120,
  )
endforeach

array_tool = executable('array-tool', 'array-tool.c', 'support.c', dependencies: array_dep)
numpy_env = test_env
numpy_env.set('ARRAY_TOOL', array_tool.full_path())
test(
  'numpy',
  find_program('/usr/bin/python3', 'python3'),
  args: ['-B', '-m', 'pytest', '-q', '-p', 'no:cacheprovider', files('test_numpy.py', 'test_pictures.py', 'test_tables.py')],
  depends: array_tool,
  env: numpy_env,
  suite: 'array',
  timeout: 300,
)
