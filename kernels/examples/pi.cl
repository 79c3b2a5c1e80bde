// Pi is the area under 4 / (1 + x * x) between 0 and 1. The midpoint rule cuts
// that area into STEPS thin strips, and takes each to be as high as the curve
// is at the strip's middle.
//
// Work-groups cannot wait for each other inside a kernel, so there are two:
// "integrate" leaves one partial sum for each work-item, and "sum" adds those.
//
// Try: fewer steps. Each tenth of the steps costs two correct digits.

// Twelve decimal places need doubles, which not every device has.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#ifndef STEPS
#define STEPS 1000000000
#endif
#define WIDTH (1.0 / STEPS)

kernel void
integrate (global double *partial, int count)
{
  long item = get_global_id (0);
  if (item >= count)
    return;

  // This work-item's share of the strips.
  long strip = STEPS * item / count;
  long end = STEPS * (item + 1) / count;

  // A double8 is eight numbers at once, which fills a CPU's vector unit.
  // Division is the slow part on any device, so two strips share one:
  // 1/a + 1/b = (a + b) / (a * b).
  double8 middles = (double) strip + (double8) (0.5, 1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5);
  double8 sums = 0;
  for (; strip + 16 <= end; strip += 16, middles += 16)
    {
      double8 x = middles * WIDTH;
      double8 y = x + 8 * WIDTH;
      double8 a = 1 + x * x;
      double8 b = 1 + y * y;
      sums += (a + b) / (a * b);
    }
  double heights = dot (sums.lo + sums.hi, (double4) (1));

  // The last few strips, one at a time. This loop alone would do the whole job.
  for (; strip < end; strip++)
    {
      double x = (strip + 0.5) * WIDTH;
      heights += 1 / (1 + x * x);
    }

  partial[item] = 4 * heights * WIDTH;
}

// Runs as a single work-group, whose size is a power of two.
kernel void
sum (global const double *partial, global double *total, int count, local double *scratch)
{
  int item = get_local_id (0);
  int size = get_local_size (0);

  // Each work-item adds up its share, and leaves that in the group's memory.
  double share = 0;
  for (int i = item; i < count; i += size)
    share += partial[i];
  scratch[item] = share;

  // Fold the upper half onto the lower, until one number is left. The barrier
  // makes all wait until the last round's numbers have been written.
  for (int rest = size / 2; rest > 0; rest /= 2)
    {
      barrier (CLK_LOCAL_MEM_FENCE);
      if (item < rest)
        scratch[item] += scratch[item + rest];
    }

  if (item == 0)
    total[0] = scratch[0];
}
