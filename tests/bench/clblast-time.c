/* Times CLBlast's SGEMM on square matrices, on the first GPU or else the first device, and prints the median
 * milliseconds of a call. */

#include <clblast_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define CALLS 10
#define ROUNDS 5

static int
compare (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static cl_device_id
find_device (void)
{
  cl_platform_id platforms[16];
  cl_uint n_platforms = 0;
  cl_device_id device = NULL;
  clGetPlatformIDs (16, platforms, &n_platforms);
  for (cl_uint i = 0; i < 2 * n_platforms; i++)
    if (clGetDeviceIDs (platforms[i % n_platforms], i < n_platforms ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_ALL, 1,
                        &device, NULL)
        == CL_SUCCESS)
      break;
  return device;
}

int
main (int argc, char **argv)
{
  size_t n = argc > 1 ? strtoul (argv[1], NULL, 10) : 4096, size = n * n * sizeof (float);
  cl_device_id device = find_device ();
  cl_context context = clCreateContext (NULL, 1, &device, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueueWithProperties (context, device, NULL, NULL);

  float *values = malloc (size);
  for (size_t i = 0; i < n * n; i++)
    values[i] = (float) drand48 ();
  cl_mem matrices[3];
  for (int i = 0; i < 3; i++)
    matrices[i] = clCreateBuffer (context, CL_MEM_COPY_HOST_PTR, size, values, NULL);
  free (values);

  /* A call is several kernels, so the host's clock times it. The first round also builds them. */
  double times[ROUNDS];
  for (int round = 0; round < ROUNDS; round++)
    {
      struct timespec start, end;
      clock_gettime (CLOCK_MONOTONIC, &start);
      for (int i = 0; i < CALLS; i++)
        if (CLBlastSgemm (CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, n, n, n, 1, matrices[0], 0, n,
                          matrices[1], 0, n, 0, matrices[2], 0, n, &queue, NULL)
            != CLBlastSuccess)
          return EXIT_FAILURE;
      clFinish (queue);
      clock_gettime (CLOCK_MONOTONIC, &end);
      times[round] =
          ((double) (end.tv_sec - start.tv_sec) * 1e3 + (double) (end.tv_nsec - start.tv_nsec) / 1e6) / CALLS;
    }
  qsort (times, ROUNDS, sizeof *times, compare);
  printf ("%.3f\n", times[ROUNDS / 2]);
  return EXIT_SUCCESS;
}
