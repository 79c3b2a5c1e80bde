subdir('bench')

worker_dep = declare_dependency(
  sources: files(
    'assembly.c',
    'capture.c',
    'description.c',
    'discovery.c',
    'guarded-buffer.c',
    'keeper.c',
    'launches.c',
    'listing.c',
    'loaded-driver.c',
    'loader.c',
    'main.c',
    'pocl-cache.c',
    'programs.c',
    'repeats.c',
    'schedule.c',
    'simulator-log.c',
    'simulator.c',
    'source-folder.c',
    'steps.c',
    'stopwatch.c',
    'survey.c',
    'trials.c',
  ) + worker_bench_sources,
  dependencies: [protocol_dep, libopcl_dep, attributes_dep, cache_folder_dep, cc.find_library('dl', required: false)],
)
