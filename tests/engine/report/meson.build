test('report-read', executable('test-read', 'test-read.c', dependencies: report_dep), env: test_env, suite: 'model')
