/* The least that a warm driver needs to turn a source into a result: the limit for edit-to-result times.
 *
 * For each path on stdin it builds that file, launches "scale", and prints the milliseconds taken and out[0]. It calls
 * OpenCL directly, so that none of the product's own cost is in the figure. */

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
open_host (void)
{
  Host host;
  cl_platform_id platform;
  cl_int status;

  check (clGetPlatformIDs (1, &platform, NULL), "clGetPlatformIDs");
  check (clGetDeviceIDs (platform, CL_DEVICE_TYPE_ALL, 1, &host.device, NULL), "clGetDeviceIDs");
  host.context = clCreateContext (NULL, 1, &host.device, NULL, NULL, &status);
  check (status, "clCreateContext");
  host.queue = clCreateCommandQueueWithProperties (host.context, host.device, NULL, &status);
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

static void
time_build_and_launch (const Host *host, const char *source)
{
  const float factor = 2;
  cl_int status;

  gint64 start = g_get_monotonic_time ();
  cl_program program = clCreateProgramWithSource (host->context, 1, &source, NULL, &status);
  check (status, "clCreateProgramWithSource");
  check (clBuildProgram (program, 1, &host->device, "", NULL, NULL), "clBuildProgram");
  cl_kernel kernel = clCreateKernel (program, "scale", &status);
  check (status, "clCreateKernel");
  check (clSetKernelArg (kernel, 0, sizeof (cl_mem), &host->in), "clSetKernelArg");
  check (clSetKernelArg (kernel, 1, sizeof (cl_mem), &host->out), "clSetKernelArg");
  check (clSetKernelArg (kernel, 2, sizeof factor, &factor), "clSetKernelArg");
  check (clEnqueueNDRangeKernel (host->queue, kernel, 1, NULL, &n_elements, NULL, 0, NULL, NULL),
         "clEnqueueNDRangeKernel");
  check (clFinish (host->queue), "clFinish");
  gint64 end = g_get_monotonic_time ();

  float first;
  check (clEnqueueReadBuffer (host->queue, host->out, CL_TRUE, 0, sizeof first, &first, 0, NULL, NULL),
         "clEnqueueReadBuffer");
  clReleaseKernel (kernel);
  clReleaseProgram (program);
  printf ("%.3f %.0f\n", (end - start) / 1000.0, first);
  fflush (stdout);
}

int
main (void)
{
  Host host = open_host ();
  char path[4096];

  while (fgets (path, sizeof path, stdin))
    {
      g_autofree char *source = NULL;
      g_autoptr (GError) error = NULL;
      if (!g_file_get_contents (g_strchomp (path), &source, NULL, &error))
        g_error ("%s", error->message);
      time_build_and_launch (&host, source);
    }
  return 0;
}
