/* Gives back its input, which counts from 0, only if reading, arithmetic, work-item ids and writing all work. */
kernel void
probe (global const int *in, global int *out)
{
  int i = get_global_id (0);
  out[i] = 2 * in[i] - i;
}
