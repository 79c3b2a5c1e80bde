kernel void
powers (global int *out)
{
  int i = get_global_id (0);
  int terms[4];
  for (int k = 0; k < 4; k++)
    terms[k] = i << k;
  out[i] = terms[i % 4];
}
