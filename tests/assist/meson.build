if assist_dep.found()
  test(
    'assist',
    executable('test-assist', 'test-assist.c', dependencies: engine_dep),
    depends: [worker, assist],
    env: test_env,
    suite: 'assist',
    timeout: 120,
  )
endif
