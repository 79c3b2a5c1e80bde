test(
  'simulator-log',
  executable(
    'test-simulator-log',
    'test-simulator-log.c',
    meson.project_source_root() / 'src/worker/simulator-log.c',
    dependencies: protocol_dep,
  ),
  env: test_env,
  suite: 'worker',
)
test('channel', executable('test-channel', 'test-channel.c', dependencies: protocol_dep), env: test_env, suite: 'worker')
test('message', executable('test-message', 'test-message.c', dependencies: protocol_dep), env: test_env, suite: 'worker')
