// fails with: race
kernel void
histogram (global const int *scores, global int *bins, int n)
{
  int i = get_global_id (0);
  if (i >= n)
    return;

  int bin = scores[i] / 10;
  atomic_xchg (&bins[bin], bins[bin] + 1);
}
