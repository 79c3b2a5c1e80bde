fake_deps = [opencl_dep.partial_dependency(compile_args: true), cc.find_library('dl', required: false)]
fake_driver = shared_library('fake-driver', 'built-in.c', 'fake-driver.c', dependencies: fake_deps)
built_in_driver = shared_library('builtin', objects: fake_driver.extract_all_objects(recursive: false), dependencies: fake_deps)

# A driver that needs the new runtime, and an old one that lacks the version of its symbol.
fake_runtimes = []
foreach age : ['new', 'old']
  fake_runtimes += shared_library(
    'fake-runtime-' + age,
    'runtime.c',
    link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'runtime-@0@.map'.format(age),
  )
endforeach
needy_driver = shared_library('needy-driver', 'needy-driver.c', link_with: fake_runtimes[0])

# The fake driver as a GPU, and as one that brings the new runtime along.
fake_objects = fake_driver.extract_all_objects(recursive: false)
fake_variants = [
  shared_library('named-gpu', 'named-gpu.c', objects: fake_objects, dependencies: fake_deps),
  shared_library('cxx-driver', 'needy-driver.c', objects: fake_objects, link_with: fake_runtimes[0], dependencies: fake_deps),
]

# For OPCL_HELPER_DIR.
garbling_worker = executable(
  'opcl-worker',
  'garbling-worker.c',
  objects: worker.extract_all_objects(recursive: false),
  dependencies: worker_dep.partial_dependency(compile_args: true, includes: true, link_args: true, links: true),
  link_args: ['-Wl,--wrap=g_dbus_method_invocation_return_value', '-Wl,--wrap=serve_measure'],
)

# For LD_PRELOAD, into scripts' shells too, which have no sanitizer.
full_disk = shared_library('full-disk', 'full-disk.c', override_options: ['b_sanitize=none'])
as_gpu = shared_library('as-gpu', 'as-gpu.c', dependencies: fake_deps, override_options: ['b_sanitize=none'])

fakes = [as_gpu, fake_driver, fake_variants, full_disk, needy_driver, fake_runtimes, garbling_worker]
