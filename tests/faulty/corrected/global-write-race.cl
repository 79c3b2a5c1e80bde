kernel void
halve (global int *out)
{
  int i = get_global_id (0);
  if (i % 2 == 0)
    out[i / 2] = i;
}
