worker_bench_sources = [
  files('compute.c', 'timed-kernel.c', 'host.c', 'measure.c', 'memory.c', 'setup.c'),
  gnome.compile_resources(
    'bench-resources',
    'bench.gresource.xml',
    c_name: 'bench',
    source_dir: '../../../kernels/bench',
  ),
]
