/* Does each job through libopcl and through raw OpenCL calls, in turn, on one context and queue.
 * Usage: library-times LENGTH ROUNDS. Prints a job, a way and its microseconds on each line. */

#include <opcl/opcl.h>
#include <stdlib.h>
#include <time.h>

static const char *source =
    "kernel void add (global float *a, global const float *b) { a[get_global_id (0)] += b[get_global_id (0)]; }";

static gsize length, size;
static float *ones, *sums;
static OpclContext *context;
static OpclKernel *kernel;
static OpclBuffer *x, *y;
static cl_context raw_context;
static cl_command_queue queue;
static cl_kernel raw_kernel;
static cl_mem raw_x, raw_y;

static gboolean
add (OpclBuffer *a, OpclBuffer *b)
{
  return opcl_kernel_set_mem_object (kernel, 0, a, NULL) && opcl_kernel_set_mem_object (kernel, 1, b, NULL)
         && opcl_kernel_run (kernel, NULL, &(OpclRange){ 1, { length } }, NULL);
}

static gboolean
raw_add (cl_mem a, cl_mem b)
{
  return !clSetKernelArg (raw_kernel, 0, sizeof (cl_mem), &a) && !clSetKernelArg (raw_kernel, 1, sizeof (cl_mem), &b)
         && !clEnqueueNDRangeKernel (queue, raw_kernel, 1, NULL, &length, NULL, 0, NULL, NULL) && !clFinish (queue);
}

static gboolean
time_launch (gboolean raw)
{
  return raw ? raw_add (raw_x, raw_y) : add (x, y);
}

static gboolean
time_write (gboolean raw)
{
  return raw ? !clEnqueueWriteBuffer (queue, raw_x, CL_TRUE, 0, size, ones, 0, NULL, NULL)
             : opcl_buffer_write (x, 0, ones, size, NULL);
}

static gboolean
time_read (gboolean raw)
{
  return raw ? !clEnqueueReadBuffer (queue, raw_x, CL_TRUE, 0, size, sums, 0, NULL, NULL)
             : opcl_buffer_read (x, 0, sums, size, NULL);
}

static cl_mem
raw_create (void)
{
  return clCreateBuffer (raw_context, CL_MEM_COPY_HOST_PTR, size, ones, NULL);
}

static gboolean
time_create (gboolean raw)
{
  if (raw)
    return !clReleaseMemObject (raw_create ());

  g_autoptr (OpclBuffer) buffer = opcl_buffer_new (context, 0, size, ones, NULL);
  return buffer != NULL;
}

static gboolean
time_build (gboolean raw)
{
  if (raw)
    {
      cl_program program = clCreateProgramWithSource (raw_context, 1, &source, NULL, NULL);
      return !clBuildProgram (program, 0, NULL, NULL, NULL, NULL)
             && !clReleaseKernel (clCreateKernel (program, "add", NULL)) && !clReleaseProgram (program);
    }

  g_autoptr (OpclKernel) built = opcl_kernel_new_from_source (context, source, "add", NULL);
  return built != NULL;
}

static gboolean
time_addition (gboolean raw)
{
  sums[length - 1] = 0;
  if (raw)
    {
      cl_mem a = raw_create (), b = raw_create ();
      return raw_add (a, b) && !clEnqueueReadBuffer (queue, a, CL_TRUE, 0, size, sums, 0, NULL, NULL)
             && !clReleaseMemObject (b) && !clReleaseMemObject (a) && sums[length - 1] == 2;
    }

  g_autoptr (OpclBuffer) a = opcl_buffer_new (context, 0, size, ones, NULL);
  g_autoptr (OpclBuffer) b = opcl_buffer_new (context, 0, size, ones, NULL);
  gboolean succeeded = add (a, b) && opcl_buffer_read (a, 0, sums, size, NULL);
  opcl_kernel_flush (kernel);
  return succeeded && sums[length - 1] == 2;
}

static const struct
{
  const char *name;
  gboolean (*run) (gboolean raw);
  guint turns; /* in a round */
} jobs[] = {
  { "Set arguments and launch", time_launch, 20 },
  { "Write", time_write, 20 },
  { "Read", time_read, 20 },
  { "Create a buffer", time_create, 20 },
  { "Build", time_build, 1 },
  { "Vector addition", time_addition, 10 },
};

static double
now (void)
{
  struct timespec time;
  clock_gettime (CLOCK_MONOTONIC, &time);
  return (double) time.tv_sec * 1e6 + (double) time.tv_nsec / 1e3;
}

static void
set_up (void)
{
  g_autoptr (GError) error = NULL;

  size = length * sizeof (float);
  ones = g_malloc (size);
  sums = g_malloc0 (size);
  for (gsize i = 0; i < length; i++)
    ones[i] = 1;

  if (!(context = opcl_context_open_default (&error))
      || !(kernel = opcl_kernel_new_from_source (context, source, "add", &error))
      || !(x = opcl_buffer_new (context, 0, size, ones, &error))
      || !(y = opcl_buffer_new (context, 0, size, ones, &error))
      || !(queue = opcl_mem_object_get_queue (OPCL_MEM_OBJECT (x), &error)))
    g_error ("%s", error->message);

  raw_context = opcl_context_get_handle (context);
  raw_kernel = opcl_kernel_get_handle (kernel);
  raw_x = opcl_mem_object_get_handle (OPCL_MEM_OBJECT (x));
  raw_y = opcl_mem_object_get_handle (OPCL_MEM_OBJECT (y));
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 3, 2);

  length = strtoul (argv[1], NULL, 10);
  gsize rounds = strtoul (argv[2], NULL, 10);
  set_up ();

  /* The ways go A, B, B, A, so that each follows the other as often as itself. The first two turns warm up. */
  for (gsize job = 0; job < G_N_ELEMENTS (jobs); job++)
    for (gsize turn = 0; turn < 2 + 2 * rounds * jobs[job].turns; turn++)
      {
        gboolean raw = (turn + 1) % 4 < 2;
        double start = now ();
        if (!jobs[job].run (raw))
          g_error ("%s failed.", jobs[job].name);
        double end = now ();
        if (turn >= 2)
          g_print ("%s\t%s\t%.3f\n", jobs[job].name, raw ? "raw" : "libopcl", end - start);
      }
  return 0;
}
