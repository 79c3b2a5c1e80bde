// fails with: was expected
kernel void
diffuse (global const float *current, global float *next, int n, float rate)
{
  int i = get_global_id (0);

  if (i >= n)
    return;

  float here = current[i];
  if (i > 0 && i < n - 1)
    next[i] = here + rate * (current[i - 1] + current[i + 1] - 2 * here);
}
