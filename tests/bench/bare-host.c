/* The least that a warm driver needs to turn a source into a result: the limit for edit-to-result times.
 *
 * For each path on stdin it builds that file, launches "scale", and prints the milliseconds taken and out[0]. With the
 * argument "loop" it times 1,000 launches of "relax" instead, without the build; with "events" it gives the median of
 * the profiling events of "scale". It calls OpenCL directly, so that none of the product's own cost is in the figure.
 */

#include <CL/cl.h>
#include <glib.h>
#include <stdio.h>

static const size_t n_elements = 1 << 20;

typedef struct
{
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
  cl_mem in, out;
} Host;

static void
check (cl_int status, const char *call)
{
  if (status != CL_SUCCESS)
    g_error ("%s failed with status %d", call, status);
}

static Host
open_host (gboolean profiles)
{
  Host host;
  cl_platform_id platform;
  cl_int status;

  check (clGetPlatformIDs (1, &platform, NULL), "clGetPlatformIDs");
  check (clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, 1, &host.device, NULL), "clGetDeviceIDs");
  host.context = clCreateContext (NULL, 1, &host.device, NULL, NULL, &status);
  check (status, "clCreateContext");
  const cl_queue_properties properties[] = { CL_QUEUE_PROPERTIES, profiles ? CL_QUEUE_PROFILING_ENABLE : 0, 0 };
  host.queue = clCreateCommandQueueWithProperties (host.context, host.device, properties, &status);
  check (status, "clCreateCommandQueueWithProperties");

  g_autofree float *values = g_new (float, n_elements);
  for (size_t i = 0; i < n_elements; i++)
    values[i] = i;
  host.in = clCreateBuffer (host.context, CL_MEM_COPY_HOST_PTR, n_elements * sizeof (float), values, &status);
  check (status, "clCreateBuffer");
  host.out = clCreateBuffer (host.context, CL_MEM_COPY_HOST_PTR, n_elements * sizeof (float), values, &status);
  check (status, "clCreateBuffer");
  return host;
}

static cl_kernel
build_kernel (const Host *host, const char *source, const char *name)
{
  cl_int status;
  cl_program program = clCreateProgramWithSource (host->context, 1, &source, NULL, &status);
  check (status, "clCreateProgramWithSource");
  check (clBuildProgram (program, 1, &host->device, "", NULL, NULL), "clBuildProgram");
  cl_kernel kernel = clCreateKernel (program, name, &status);
  check (status, "clCreateKernel");
  clReleaseProgram (program);
  return kernel;
}

static void
launch (const Host *host, cl_kernel kernel, cl_mem in, cl_mem out, const void *scalar, size_t n_items, cl_event *event)
{
  check (clSetKernelArg (kernel, 0, sizeof (cl_mem), &in), "clSetKernelArg");
  check (clSetKernelArg (kernel, 1, sizeof (cl_mem), &out), "clSetKernelArg");
  check (clSetKernelArg (kernel, 2, 4, scalar), "clSetKernelArg");
  check (clEnqueueNDRangeKernel (host->queue, kernel, 1, NULL, &n_items, NULL, 0, NULL, event),
         "clEnqueueNDRangeKernel");
}

static void
report (const Host *host, cl_mem result, double ms)
{
  float first;
  check (clEnqueueReadBuffer (host->queue, result, CL_TRUE, 0, sizeof first, &first, 0, NULL, NULL),
         "clEnqueueReadBuffer");
  printf ("%.3f %.0f\n", ms, first);
  fflush (stdout);
}

static void
finish_and_report (const Host *host, cl_mem result, gint64 start)
{
  check (clFinish (host->queue), "clFinish");
  report (host, result, (g_get_monotonic_time () - start) / 1000.0);
}

static void
time_build_and_launch (const Host *host, const char *source)
{
  gint64 start = g_get_monotonic_time ();
  cl_kernel kernel = build_kernel (host, source, "scale");
  launch (host, kernel, host->in, host->out, &(float){ 2 }, n_elements, NULL);
  finish_and_report (host, host->out, start);
  clReleaseKernel (kernel);
}

static void
time_loop (const Host *host, const char *source)
{
  static cl_kernel kernel;
  if (kernel == NULL)
    kernel = build_kernel (host, source, "relax");

  gint64 start = g_get_monotonic_time ();
  check (clEnqueueWriteBuffer (host->queue, host->in, CL_TRUE, 0, 4, &(float){ 0 }, 0, NULL, NULL),
         "clEnqueueWriteBuffer");
  for (int t = 0; t < 1000; t++)
    launch (host, kernel, t % 2 ? host->out : host->in, t % 2 ? host->in : host->out, &t, 1024, NULL);
  finish_and_report (host, host->in, start);
}

static int
compare_times (const void *a, const void *b)
{
  return (*(const cl_ulong *) a > *(const cl_ulong *) b) - (*(const cl_ulong *) a < *(const cl_ulong *) b);
}

static void
time_events (const Host *host, const char *source)
{
  cl_kernel kernel = build_kernel (host, source, "scale");
  cl_ulong times[21];
  for (size_t i = 0; i < G_N_ELEMENTS (times); i++)
    {
      cl_event event;
      cl_ulong start, end;
      launch (host, kernel, host->in, host->out, &(float){ 2 }, n_elements, &event);
      check (clWaitForEvents (1, &event), "clWaitForEvents");
      check (clGetEventProfilingInfo (event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL), "the start");
      check (clGetEventProfilingInfo (event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL), "the end");
      clReleaseEvent (event);
      times[i] = end - start;
    }
  qsort (times, G_N_ELEMENTS (times), sizeof times[0], compare_times);
  cl_ulong median = times[G_N_ELEMENTS (times) / 2];
  report (host, host->out, median / 1e6);
  clReleaseKernel (kernel);
}

int
main (int argc, char **argv)
{
  gboolean profiles = g_strcmp0 (argv[1], "events") == 0;
  Host host = open_host (profiles);
  char path[4096];

  while (fgets (path, sizeof path, stdin))
    {
      g_autofree char *source = NULL;
      g_autoptr (GError) error = NULL;
      if (!g_file_get_contents (g_strchomp (path), &source, NULL, &error))
        g_error ("%s", error->message);
      (profiles ? time_events : argc > 1 ? time_loop : time_build_and_launch) (&host, source);
    }
  return 0;
}
