// Each group copies a tile of in to local memory, and writes
// it out transposed. Both reads and writes run along rows.

#define SIDE 4

kernel __attribute__ ((reqd_work_group_size (SIDE, SIDE, 1))) void
tiles (global const float *in, global float *out, int n)
{
  local float tile[SIDE][SIDE];
  int lx = get_local_id (0), ly = get_local_id (1);
  int left = get_group_id (0) * SIDE;
  int top = get_group_id (1) * SIDE;

  if (left + lx < n && top + ly < n)
    tile[ly][lx] = in[(top + ly) * n + left + lx];

  // No work-item reads the tile before all have filled it.
  barrier (CLK_LOCAL_MEM_FENCE);

  if (top + lx < n && left + ly < n)
    out[(left + ly) * n + top + lx] = tile[lx][ly];
}
