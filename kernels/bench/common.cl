// The start of the benchmark's program. After it come memory.cl, and compute.cl once for each variant.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE (a, b)

// For each vector width, the lanes' numbers, and the sum of the lanes.
#define LANES_1 0u
#define LANES_2 (uint2) (0, 1)
#define LANES_4 (uint4) (0, 1, 2, 3)
#define LANES_8 (uint8) (0, 1, 2, 3, 4, 5, 6, 7)
#define LANES_16 (uint16) (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#define SUM_1(v) (v)
#define SUM_2(v) ((v).lo + (v).hi)
#define SUM_4(v) SUM_2 ((v).lo + (v).hi)
#define SUM_8(v) SUM_4 ((v).lo + (v).hi)
#define SUM_16(v) SUM_8 ((v).lo + (v).hi)

// Adds one to the first word, so that launches can be counted.
kernel void count_launch (global uint *out)
{
  out[0] += 1;
}
