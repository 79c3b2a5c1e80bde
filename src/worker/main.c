/* opcl-worker: loads one OpenCL driver, and serves protocol/worker.xml on its standard input and output. */

#include "base/paths.h"
#include "protocol/service.h"
#include "protocol/worker-interface.h"
#include "worker/bench/measure.h"
#include "worker/crash-report.h"
#include "worker/description.h"
#include "worker/discovery.h"
#include "worker/keeper.h"
#include "worker/launches.h"
#include "worker/loaded-driver.h"
#include "worker/programs.h"
#include "worker/simulator.h"
#include "worker/survey.h"
#include "worker/trials.h"

static const Method methods[] = {
  { "FindDrivers", discovery_find_drivers, LANE_JOBS },
  { "Load", loaded_driver_load, LANE_JOBS },
  { "Describe", description_describe, LANE_QUERIES },
  { "Build", programs_build, LANE_JOBS },
  { "Fetch", programs_fetch, LANE_JOBS },
  { "Run", launches_run, LANE_JOBS },
  { "Peek", simulator_peek, LANE_QUERIES },
  { "Measure", measure_peak, LANE_JOBS },
  { "Survey", survey_gather, LANE_JOBS },
  { "TryLibrary", trials_try_library, LANE_JOBS },
  { "TryTogether", trials_try_together, LANE_JOBS },
  { NULL },
};

int
main (void)
{
  paths_set_up_locale ();
  keeper_start ();
  crash_report_set_up ();
  service_run (service_take_standard_streams (), &worker_interface, methods);
}
