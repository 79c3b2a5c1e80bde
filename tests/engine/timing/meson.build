test('measurement', executable('test-measurement', 'test-measurement.c', dependencies: engine_dep), env: test_env, suite: 'model')
