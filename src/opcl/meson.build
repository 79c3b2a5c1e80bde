subdir('attributes')

libopcl_headers = files('opcl.h', 'types.h')
libopcl_sources = files(
  'binary-format.c',
  'built-in.c',
  'cache-key.c',
  'image-formats.c',
  'linking.c',
  'query.c',
  'spirv.c',
)
foreach module : [
  'binary',
  'buffer',
  'cache',
  'context',
  'device',
  'elements',
  'error',
  'event',
  'image',
  'kernel',
  'lut',
  'mem-object',
  'platform',
  'program',
  'runtime',
  'sampler',
  'vector',
]
  libopcl_headers += files(module + '.h')
  libopcl_sources += files(module + '.c')
endforeach

libopcl = shared_library(
  'opcl',
  libopcl_sources,
  version: meson.project_version(),
  c_args: ['-DG_LOG_DOMAIN="opcl"', '-DCL_USE_DEPRECATED_OPENCL_1_1_APIS', '-DCL_USE_DEPRECATED_OPENCL_1_2_APIS'],
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'libopcl.map',
  link_depends: 'libopcl.map',
  dependencies: [attributes_dep, opencl_dep],
  install: true,
  install_tag: 'libopcl',
)
libopcl_dep = declare_dependency(link_with: libopcl, dependencies: [common_dep, opencl_dep])

install_headers(libopcl_headers, subdir: 'opcl')
pkgconfig.generate(
  name: 'opcl',
  description: 'A small C API over OpenCL',
  libraries: ['-L${libdir}', '-lopcl'],
  requires: ['gobject-2.0 >= 2.74', 'OpenCL'],
)
