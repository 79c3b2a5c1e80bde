# The headers without the loader: the engine and the window link this too.
attributes_deps = [common_dep, opencl_dep.partial_dependency(compile_args: true, includes: true)]

attributes_dep = declare_dependency(
  link_with: static_library(
    'attributes',
    'attributes.c',
    'feature-rows.c',
    'format.c',
    'hardware-rows.c',
    'khronos-rows.c',
    'platform-rows.c',
    'spirv-rows.c',
  'statuses.c',
    'vendor-rows.c',
    dependencies: attributes_deps,
    pic: true,
  ),
  dependencies: attributes_deps,
)
