app_test_env = test_env
app_test_env.set('GSK_RENDERER', 'cairo')
app_test_env.set('GDK_BACKEND', 'x11')
# Otherwise GTK loads Mesa, which is slow to start and leaks. Later versions name the switch differently.
app_test_env.set('GDK_DEBUG', 'gl-disable')
app_test_env.set('GDK_DISABLE', 'gl')
app_test_env.set('GTK_A11Y', 'none')
app_test_env.set('GSETTINGS_BACKEND', 'memory')
app_test_env.set('ADW_DISABLE_PORTAL', '1')

widget_test_dep = declare_dependency(
  link_with: static_library('widget-test', 'arrays.c', 'widgets.c', dependencies: [gtk_dep, engine_dep]),
)

test(
  'picture',
  executable('test-picture', 'test-picture.c', dependencies: [app_dep, widget_test_dep]),
  env: test_env,
  suite: 'app',
)

test(
  'project',
  executable('test-project', 'test-project.c', dependencies: [app_dep, rig_dep]),
  depends: programs,
  env: test_env,
  suite: 'app',
  timeout: 120,
)

test(
  'stored-text',
  executable('test-stored-text', 'test-stored-text.c', dependencies: app_dep),
  env: test_env,
  suite: 'app',
)

foreach name : ['viewer', 'charts', 'tools-window']
  test(
    name,
    find_program('env'),
    args: [
      'xvfb-run',
      '--auto-servernum',
      '--server-args=-screen 0 1366x768x24',
      executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [app_dep, widget_test_dep]),
    ],
    env: app_test_env,
    depends: [programs, fake_driver],
    # Two that start at once may pick the same display.
    is_parallel: false,
    suite: 'app',
    timeout: 90,
  )
endforeach
