fake_driver = shared_library(
  'fake-driver',
  'fake-driver.c',
  dependencies: [opencl_dep.partial_dependency(compile_args: true), cc.find_library('dl', required: false)],
)
