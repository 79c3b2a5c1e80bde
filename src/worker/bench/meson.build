worker_bench_sources = [
  files('compute.c', 'gauge.c', 'host.c', 'measure.c', 'memory.c', 'rig.c'),
  gnome.compile_resources(
    'bench-resources',
    'bench.gresource.xml',
    c_name: 'bench',
    source_dir: '../../../kernels/bench',
  ),
]
