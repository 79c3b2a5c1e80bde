// The start of the benchmark's program. After it come memory.cl, and compute.cl once for each variant.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

// Adds one to the first word, so that launches can be counted.
kernel void count_launch (global uint *out)
{
  out[0] += 1;
}
