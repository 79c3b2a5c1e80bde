subdir('bench')

worker_dep = declare_dependency(
  sources: files(
    'compilation.c',
    'binary-cache.c',
    'capture.c',
    'write-detection.c',
    'crash-report.c',
    'describe.c',
    'discovery.c',
    'guarded-buffer.c',
    'cleanup-parent.c',
    'run.c',
    'disassembly.c',
    'loaded-driver.c',
    'loader.c',
    'main.c',
    'pocl-cache.c',
    'programs.c',
    'schedule.c',
    'source-folder.c',
    'steps.c',
    'stopwatch.c',
    'system-facts.c',
    'load-tests.c',
  ) + worker_bench_sources + gnome.compile_resources('worker-resources', 'worker.gresource.xml', c_name: 'worker'),
  dependencies: [protocol_dep, libopcl_dep, attributes_dep, cache_entry_dep, cc.find_library('dl', required: false)],
)
