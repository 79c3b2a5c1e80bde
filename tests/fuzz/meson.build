targets_dep = declare_dependency(
  compile_args: '-DCORPUS_FOLDER="@0@"'.format(meson.current_source_dir() / 'corpus'),
  dependencies: [report_dep, libopcl_dep],
)
fuzz_targets = static_library(
  'fuzz-targets',
  'cage.c',
  'data-targets.c',
  'document-targets.c',
  'pieces-target.c',
  'program-targets.c',
  'targets.c',
  meson.project_source_root() / 'src/app/files/file-text.c',
  meson.project_source_root() / 'src/app/session/manifest.c',
  dependencies: targets_dep,
)

foreach name : ['corpus', 'limits']
  test(
    name,
    executable('test-' + name, 'test-@0@.c'.format(name), link_with: fuzz_targets, dependencies: targets_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'fuzz',
    timeout: 120,
  )
endforeach

# Only clang can link this one: see "build-aux/dev fuzz".
executable(
  'fuzzer',
  'libfuzzer.c',
  link_args: '-fsanitize=fuzzer',
  link_with: fuzz_targets,
  dependencies: targets_dep,
  build_by_default: false,
)
executable('growth', 'growth.c', link_with: fuzz_targets, dependencies: targets_dep, build_by_default: false)
