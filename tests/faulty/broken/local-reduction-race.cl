// The rounds of a reduction have no barrier between them.
kernel void
total (global const int *in, global int *out)
{
  local int sums[8];
  int l = get_local_id (0);
  sums[l] = in[get_global_id (0)];
  barrier (CLK_LOCAL_MEM_FENCE);
  for (int reach = 4; reach > 0; reach /= 2)
    {
      if (l < reach)
        sums[l] += sums[l + reach]; // fault: data-race
    }
  if (l == 0)
    out[get_group_id (0)] = sums[0];
}
