// Two work-items write each element.
kernel void
halve (global int *out)
{
  int i = get_global_id (0);
  out[i / 2] = i; // fault: data-race of out
}
