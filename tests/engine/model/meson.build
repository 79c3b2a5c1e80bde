model_fixture = static_library('model-fixture', 'fixture.c', dependencies: engine_text_dep)

foreach name : ['diagnostic', 'experiment', 'formula', 'outline', 'pipeline', 'programs', 'slider', 'sources', 'usage']
  test(
    'model-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), link_with: model_fixture, dependencies: engine_text_dep),
    env: test_env,
    suite: 'model',
  )
endforeach
