test('channel', executable('test-channel', 'test-channel.c', dependencies: protocol_dep), env: test_env, suite: 'worker')
test('message', executable('test-message', 'test-message.c', dependencies: protocol_dep), env: test_env, suite: 'worker')
