engine_sources += files(
  'checks-drivers.c',
  'checks-hardware.c',
  'checks-loader.c',
  'checks-rusticl.c',
  'checks-together.c',
  'doctor.c',
  'diagnosis.c',
  'gathering.c',
  'gpus.c',
)
engine_sources += gnome.compile_resources('doctor-resources', 'doctor.gresource.xml', c_name: 'doctor')
