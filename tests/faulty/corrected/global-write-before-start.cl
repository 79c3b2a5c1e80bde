kernel void
mirror (global int *out)
{
  int i = get_global_id (0);
  out[15 - i] = i;
}
