// Each group adds up its part of in, by halving it in local
// memory, and adds that to the total.

#define GROUP 32

kernel __attribute__ ((reqd_work_group_size (GROUP, 1, 1))) void
sum (global const int *in, global int *total, int n)
{
  local int part[GROUP];
  int i = get_global_id (0), l = get_local_id (0);

  part[l] = i < n ? in[i] : 0;
  for (int half_size = GROUP / 2; half_size > 0; half_size /= 2)
    {
      barrier (CLK_LOCAL_MEM_FENCE);
      if (l < half_size)
        part[l] += part[l + half_size];
    }
  if (l == 0)
    atomic_add (total, part[0]);
}
