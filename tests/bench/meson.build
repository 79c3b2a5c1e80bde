alias_target(
  'bench-programs',
  fake_driver,
  executable('bare-host', 'bare-host.c', dependencies: [common_dep, opencl_dep]),
  executable('comparison-time', 'comparison-time.c', dependencies: array_dep),
  executable('library-times', 'library-times.c', dependencies: libopcl_dep),
  executable('summary-time', 'summary-time.c', dependencies: array_dep),
  executable('library-features', 'library-features.c', dependencies: libopcl_dep),
  shared_module('probe', 'probe.c', dependencies: [common_dep, opencl_dep.partial_dependency(compile_args: true)]),
)
if get_option('app')
  executable('viewer-times', 'viewer-times.c', dependencies: app_dep, build_by_default: false)
endif
executable('assist-against-driver', 'assist-against-driver.c', dependencies: engine_dep, build_by_default: false)

clblast_dep = dependency('clblast', required: false)
if clblast_dep.found()
  executable('clblast-time', 'clblast-time.c', dependencies: [clblast_dep, opencl_dep], build_by_default: false)
endif
