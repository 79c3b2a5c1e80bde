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
# Not gnome.generate_gir(): it runs the scanner beside the opcl command, which the scanner then takes for the library.
here = meson.current_build_dir()
scanned = []
foreach file : libopcl_headers + libopcl_sources
  scanned += meson.current_source_dir() / '..' / fs.name(file)
endforeach
# The scanner links a program to the library, and a sanitized library only loads into a sanitized program.
scanner_env = get_option('b_sanitize') == 'none' ? [] : ['LDFLAGS=-fsanitize=' + get_option('b_sanitize'), 'ASAN_OPTIONS=detect_leaks=0']
gir = custom_target(
  output: 'Opcl-@0@.gir'.format(libopcl_abi),
  depends: libopcl,
  depend_files: libopcl_headers + libopcl_sources,
  command: [
    ['env', '-C', here, scanner_env, find_program('g-ir-scanner'), '--quiet', '--no-libtool', '--warn-all'],
    get_option('werror') ? ['--warn-error'] : [],
    ['--namespace=Opcl', '--nsversion=' + libopcl_abi, '--output=Opcl-@0@.gir'.format(libopcl_abi)],
    ['--include=GObject-2.0', '--c-include=opcl/opcl.h', '--pkg-export=opcl', '--pkg=gio-2.0', '--pkg=OpenCL'],
    ['--library=opcl', '-L' + here / '..', '--sources-top-dirs=' + meson.project_source_root()],
    ['-I' + meson.project_source_root() / 'src', '-DCL_TARGET_OPENCL_VERSION=300'],
    # With these, OpenCL's headers include the compiler's intrinsics, which the scanner cannot parse.
    ['-U__MMX__', '-U__SSE__', '-U__SSE2__', '-U__AVX__'],
    scanned,
  ],
  install: true,
  install_dir: get_option('datadir') / 'gir-1.0',
)
typelib = custom_target(
  input: gir,
  output: '@BASENAME@.typelib',
  command: [find_program('g-ir-compiler'), '@INPUT@', '--output=@OUTPUT@'],
  install: true,
  install_dir: get_option('libdir') / 'girepository-1.0',
)
libopcl_gir = [gir, typelib]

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
