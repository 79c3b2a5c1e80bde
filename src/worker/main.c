/* opcl-worker: loads one OpenCL driver, and serves protocol/worker-calls.h on its standard input and output. */

#include "base/paths.h"
#include "protocol/service.h"
#include "protocol/worker-calls.h"
#include "worker/cleanup-parent.h"
#include "worker/crash-report.h"

static const Method methods[] = { WORKER_CALLS (METHOD_ROW){ NULL } };

int
main (void)
{
  paths_set_up_locale ();
  cleanup_parent_start ();
  crash_report_set_up ();
  service_run (service_take_standard_streams (), methods);
}
