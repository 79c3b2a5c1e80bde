// OpenCL C 2.0 and 3.0: generic pointers, C11 atomics, and work-group and sub-group functions. FAULT adds one fault.
#ifndef FAULT
#define FAULT 0
#endif

int second (const int *p) { return p[1 + FAULT]; }

kernel void
newer (global const int *in, global int *out, global atomic_int *total)
{
  local int tile[8];
  local atomic_int seen;
  int l = get_local_id (0), own[2] = { l, 2 * l }, expected = 0;

  tile[l] = in[l];
  if (l == 0)
    atomic_init (&seen, 0);
  work_group_barrier (CLK_LOCAL_MEM_FENCE);
  const int *any = l % 3 == 0 ? (const int *) tile : l % 3 == 1 ? (const int *) in : own;
  atomic_fetch_add (total, 1);
  atomic_compare_exchange_strong (&seen, &expected, 1);
  out[get_global_id (0)] = second (any) + work_group_reduce_add (l) + atomic_load (&seen)
                           + (to_local (any) ? *to_local (any) : 0) + (sub_group_reduce_add (1) > 0);
}
