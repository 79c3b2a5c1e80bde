test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'G_DEBUG': 'fatal-warnings',
  # GIO leaks each of the desktop's modules that is newer than their cache.
  'GIO_MODULE_DIR': '/nonexistent',
  'OPCL_HELPER_DIR': meson.project_build_root(),
  'LC_ALL': 'C.UTF-8',
})

subdir('support')
subdir('fakes')
subdir('opcl')
subdir('array')
subdir('worker')
subdir('engine')
subdir('assist')
subdir('fuzz')
if get_option('app')
  subdir('app')
endif
subdir('e2e')
subdir('bench')
