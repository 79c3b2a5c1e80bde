subdir('attributes')

# Not the project's version. The first number is the soname's, and changes only if linked programs would break. The
# second counts the releases that added functions, each of which has a version in libopcl.map.
libopcl_abi = '0'
libopcl_version = libopcl_abi + '.2.0'

libopcl_headers = files('opcl.h', 'types.h')
libopcl_sources = files(
  'binary-format.c',
  'built-in.c',
  'image-formats.c',
  'linking.c',
  'query.c',
  'source-hash.c',
  'spirv.c',
)
foreach module : [
  'binary',
  'bindings',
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
  'range',
  'runtime',
  'sampler',
  'vector',
]
  libopcl_headers += files(module + '.h')
  libopcl_sources += files(module + '.c')
endforeach

# The worker shares both of these and the engine the first, but they are no part of the API.
cache_file_dep = declare_dependency(
  link_with: static_library('cache-file', 'cache-file.c', dependencies: common_dep, pic: true),
)
cache_entry_dep = declare_dependency(
  link_with: static_library('cache-entry', 'cache-entry.c', dependencies: [common_dep, cache_file_dep], pic: true),
)

libopcl = shared_library(
  'opcl',
  libopcl_sources,
  version: libopcl_version,
  c_args: [
    '-DG_LOG_DOMAIN="opcl"',
    '-DCL_USE_DEPRECATED_OPENCL_1_1_APIS',
    '-DCL_USE_DEPRECATED_OPENCL_1_2_APIS',
    # Public functions check their types once. The library's calls to itself are direct.
    '-DG_DISABLE_CAST_CHECKS',
    '-fno-semantic-interposition',
  ],
  link_args: ['-Wl,--version-script=' + meson.current_source_dir() / 'libopcl.map', '-Wl,-Bsymbolic-functions'],
  link_depends: 'libopcl.map',
  dependencies: [attributes_dep, cache_entry_dep, opencl_dep],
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

subdir('introspection')
