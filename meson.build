project(
  'opcl-studio',
  'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=release'],
)

gnome = import('gnome')
i18n = import('i18n')
pkgconfig = import('pkgconfig')
fs = import('fs')
cc = meson.get_compiler('c')

app_id = 'org.opcl.Studio'
bindir = get_option('prefix') / get_option('bindir')
libdir = get_option('prefix') / get_option('libdir')
datadir = get_option('prefix') / get_option('datadir')
localedir = get_option('prefix') / get_option('localedir')
helperdir = get_option('prefix') / get_option('libexecdir') / meson.project_name()
worker_to_libdir = '../..' / get_option('libdir')
pkgdatadir = datadir / meson.project_name()

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DCL_TARGET_OPENCL_VERSION=300',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGETTEXT_PACKAGE="@0@"'.format(meson.project_name()),
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Werror=enum-conversion',
    '-Wformat-security',
  ),
  language: 'c',
)

config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('PREFIX', get_option('prefix'))
config.set_quoted('BINDIR', bindir)
config.set_quoted('HELPERDIR', helperdir)
config.set_quoted('DATADIR', datadir)
config.set_quoted('LOCALEDIR', localedir)
configure_file(output: 'config.h', configuration: config)

# Tells the programs beside it that they run from a build tree, and where the sources are.
configure_file(
  input: 'build-aux/uninstalled.in',
  output: 'opcl-uninstalled',
  configuration: {'source_root': meson.project_source_root()},
)

common_dep = declare_dependency(
  include_directories: include_directories('.', 'src'),
  dependencies: [dependency('gio-unix-2.0', version: '>= 2.74'), cc.find_library('m')],
)
opencl_dep = dependency('OpenCL')
json_dep = dependency('json-c', version: '>= 0.16')

subdir('src/opcl')
subdir('src/base')
subdir('src/array')
subdir('src/protocol')
subdir('src/worker')
subdir('src/engine')
subdir('src/assist')
subdir('src/cli')
subdir('data')
if get_option('app')
  subdir('src/app')
endif

# The programs are made here so that they lie side by side in the build tree, which is where each looks for the others.
worker = executable(
  'opcl-worker',
  dependencies: worker_dep,
  install: true,
  install_dir: helperdir,
  install_rpath: '$ORIGIN' / worker_to_libdir,
)
commands = [executable('opcl', dependencies: cli_dep, install: true)]
assist = []
if assist_dep.found()
  assist = executable('opcl-assist', dependencies: assist_dep, install: true, install_dir: helperdir)
endif
if get_option('app')
  commands += executable('opcl-studio', 'src/app/main.c', dependencies: app_dep, install: true)
endif
programs = [worker, assist, commands]

subdir('data/man')
subdir('kernels')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
