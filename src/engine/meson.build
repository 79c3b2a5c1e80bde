# These three need no worker, and the code assistant links them too.
text_sources = []
subdir('experiment')
subdir('source')
subdir('build-log')
engine_text_dep = declare_dependency(
  link_with: static_library('engine-text', text_sources, dependencies: [base_dep, array_dep]),
  dependencies: [base_dep, array_dep],
)

engine_sources = [files('runner.c'), gnome.compile_resources('engine-resources', 'engine.gresource.xml', c_name: 'engine')]
subdir('devices')
subdir('explain')
subdir('bench')
subdir('result')
subdir('assist')
subdir('timing')
subdir('build')
subdir('plan')
subdir('run')
subdir('check')
subdir('goals')
subdir('compare')
subdir('testing')
subdir('lesson')
subdir('tune')
subdir('doctor')

# The engine uses OpenCL's constants, but never the loader.
engine_deps = [engine_text_dep, protocol_dep, attributes_dep, cache_file_dep, json_dep]
engine_deps += opencl_dep.partial_dependency(compile_args: true)
engine_dep = declare_dependency(
  link_with: static_library('engine', engine_sources, dependencies: engine_deps),
  dependencies: engine_deps,
)
subdir('report')
subdir('export')
