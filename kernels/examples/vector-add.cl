// Vector addition: c = a + b.
//
// On a CPU you would write a loop over i. In OpenCL you write only the loop's
// body, the kernel, and the device runs it once for each i, many at a time.
// Each of those runs is a work-item; the global size says how many there are.
//
// Try: change + to *, or give b the data random:1000.

kernel void
add (global const float *a, // "global" memory is what all work-items share
     global const float *b,
     global float *c,
     int n)
{
  // Which work-item is this? 0, 1, 2, ... up to the global size less one.
  int i = get_global_id (0);

  // Work-items come in groups of one size, so there may be a few more of them
  // than there are elements. Those must not touch the buffers.
  if (i < n)
    c[i] = a[i] + b[i];
}
