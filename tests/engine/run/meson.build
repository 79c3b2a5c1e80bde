rig_dep = declare_dependency(
  link_with: static_library('rig', 'rig.c', dependencies: engine_dep),
  include_directories: '.',
  dependencies: engine_dep,
)

foreach name : ['bounds', 'confinement', 'faults', 'headers', 'loops', 'planner', 'warmth']
  test(
    'run-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: rig_dep),
    depends: programs,
    env: test_env,
    suite: 'run',
    timeout: 120,
  )
endforeach
