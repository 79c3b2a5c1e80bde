subdir('model')

engine_sources = files('runner.c')
subdir('devices')
subdir('explain')
subdir('bench')
subdir('result')
subdir('assist')
subdir('simulator')
subdir('timing')
subdir('run')
subdir('check')
subdir('compare')
subdir('testing')
subdir('lesson')
subdir('tune')
subdir('doctor')

# The engine uses OpenCL's constants, but never the loader.
engine_deps = [model_dep, protocol_dep, attributes_dep, json_dep, opencl_dep.partial_dependency(compile_args: true)]
engine_dep = declare_dependency(
  link_with: static_library('engine', engine_sources, dependencies: engine_deps),
  dependencies: engine_deps,
)
subdir('report')
subdir('export')
