test('template', executable('test-template', 'test-template.c', dependencies: export_dep), env: test_env, suite: 'model')
