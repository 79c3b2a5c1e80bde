# Each driver is the only one that its tests can see.
opcl_test_envs = {}
foreach name, setup : {
  'pocl': ['pocl', {}],
  'pocl-twice': ['pocl', {'POCL_DEVICES': 'pthread basic'}],
  'oclgrind': ['oclgrind', {}],
  'rusticl': ['rusticl', {'RUSTICL_ENABLE': 'llvmpipe'}],
  'clover': ['clover', {'LP_CL': '1'}],
  'old': ['pocl', {}],
}
  env = test_env
  env.set('OCL_ICD_VENDORS', meson.current_source_dir() / 'vendors' / setup[0])
  env.set('OCL_ICD_FILENAMES', '')
  env.set('XDG_CACHE_HOME', meson.current_build_dir() / 'cache')
  foreach variable, value : setup[1]
    env.set(variable, value)
  endforeach
  opcl_test_envs += {name: env}
endforeach

opcl_test_deps = declare_dependency(
  link_with: static_library('fixture', 'fixture.c', dependencies: libopcl_dep),
  dependencies: [libopcl_dep, dependency('dl')],
)

opcl_test_programs = {}
foreach name, drivers : {
  'binary': ['pocl-twice', 'oclgrind', 'rusticl'],
  'built-in': ['pocl', 'oclgrind'],
  'cache': ['pocl'],
  'context': ['pocl', 'oclgrind', 'rusticl', 'old'],
  'devices': ['pocl-twice'],
  'image': ['pocl', 'oclgrind', 'rusticl', 'old'],
  'kernel': ['pocl', 'oclgrind', 'rusticl', 'old'],
  'linking': ['pocl', 'oclgrind', 'rusticl'],
  'memory': ['pocl', 'oclgrind', 'rusticl', 'old'],
  'runtime': ['pocl'],
  'spirv': ['clover', 'pocl'],
  'threads': ['pocl'],
  'vendor-structs': ['pocl'],
}
  source = 'test-@0@.c'.format(name)
  program = executable('test-' + name, source, dependencies: opcl_test_deps, export_dynamic: true)
  opcl_test_programs += {name: program}
  foreach driver : drivers
    if driver == 'old'
      tested = executable(
        'test-@0@-old'.format(name),
        [source, 'old-driver.c'],
        dependencies: opcl_test_deps,
        export_dynamic: true,
      )
    else
      tested = program
    endif
    suites = driver == 'oclgrind' ? ['opcl', 'oclgrind'] : ['opcl']
    test('@0@-@1@'.format(name, driver), tested, env: opcl_test_envs[driver], suite: suites, timeout: 120)
  endforeach
endforeach

configure_file(
  input: 'vendors' / 'built-in.icd.in',
  output: 'built-in.icd',
  configuration: {'library': built_in_driver.full_path()},
)
built_in_env = test_env
built_in_env.set('OCL_ICD_FILENAMES', '')
built_in_env.set('OCL_ICD_VENDORS', meson.current_build_dir())
test(
  'built-in-fake',
  opcl_test_programs['built-in'],
  args: 'fake',
  depends: built_in_driver,
  env: built_in_env,
  suite: 'opcl',
)

test(
  'attributes',
  executable('test-attributes', 'test-attributes.c', dependencies: attributes_dep),
  env: test_env,
  suite: 'opcl',
)

# A sanitized library only loads into a sanitized program.
sanitizers = get_option('b_sanitize')
test(
  'install',
  find_program('test-install.sh'),
  args: [
    find_program('meson').full_path(),
    meson.project_build_root(),
    get_option('prefix'),
    libdir,
    cc.cmd_array(),
    sanitizers == 'none' ? [] : ['-fsanitize=' + sanitizers],
  ],
  depends: [libopcl, libopcl_gir],
  env: opcl_test_envs['pocl'],
  suite: 'opcl',
  timeout: 120,
)

if has_introspection
  # Python is not sanitized, so the runtime has to be loaded first; and Python does not free what it holds at its exit.
  python_env = opcl_test_envs['pocl']
  python_launcher = []
  if sanitizers.contains('address')
    asan = run_command(cc.cmd_array(), '-print-file-name=libasan.so', check: true).stdout().strip()
    cxx = run_command(cc.cmd_array(), '-print-file-name=libstdc++.so.6', check: true).stdout().strip()
    python_launcher = [f'LD_PRELOAD=@asan@:@cxx@', 'LSAN_OPTIONS=detect_leaks=0']
  endif
  python_env.prepend('GI_TYPELIB_PATH', meson.project_build_root() / 'src/opcl/introspection')
  python_env.prepend('LD_LIBRARY_PATH', meson.project_build_root() / 'src/opcl')
  test(
    'introspection',
    find_program('env'),
    args: [python_launcher, '/usr/bin/python3', '-B', '-m', 'pytest', '-q', '--noconftest', files('test_introspection.py')],
    depends: libopcl_gir,
    env: python_env,
    suite: 'opcl',
    timeout: 120,
  )
endif
