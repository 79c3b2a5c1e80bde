libopcl_docdir = get_option('datadir') / 'doc' / 'libopcl'
install_data('../examples/add-vectors.c', install_dir: libopcl_docdir / 'examples', install_tag: 'doc')

libopcl_gir = []
has_introspection = false

introspection = get_option('introspection')
if not find_program('g-ir-scanner', required: introspection).found()
  subdir_done()
endif
if not dependency('gobject-introspection-1.0', required: introspection).found()
  subdir_done()
endif

has_introspection = true
libopcl_gir = gnome.generate_gir(
  libopcl,
  sources: [libopcl_headers, libopcl_sources],
  namespace: 'Opcl',
  nsversion: libopcl_abi,
  includes: 'GObject-2.0',
  header: 'opcl/opcl.h',
  export_packages: 'opcl',
  # With these, OpenCL's headers include the compiler's intrinsics, which the scanner cannot parse.
  extra_args: ['--quiet', '-U__MMX__', '-U__SSE__', '-U__SSE2__', '-U__AVX__'],
  fatal_warnings: get_option('werror'),
  install: true,
)

import('python').find_installation().install_sources('Opcl.py', subdir: 'gi' / 'overrides', pure: true, install_tag: 'typelib')
install_data('../examples/saxpy.py', install_dir: libopcl_docdir / 'examples', install_tag: 'doc')

gi_docgen = find_program('gi-docgen', required: get_option('reference'))
if gi_docgen.found()
  custom_target(
    'reference',
    input: [
      configure_file(input: 'reference.toml.in', output: 'reference.toml', configuration: {'version': meson.project_version()}),
      libopcl_gir[0],
    ],
    output: 'reference',
    command: [
      gi_docgen,
      'generate',
      '--quiet',
      get_option('werror') ? ['--fatal-warnings'] : [],
      '--no-namespace-dir',
      '--config=@INPUT0@',
      '--output-dir=@OUTPUT@',
      '@INPUT1@',
    ],
    install: true,
    install_dir: libopcl_docdir,
    install_tag: 'doc',
  )
endif
