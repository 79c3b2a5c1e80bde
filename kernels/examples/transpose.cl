// Transposing a matrix, four ways: out[x][y] = in[y][x]. It moves the same bytes
// as a copy, but what is a row on one side is a column on the other.
//
// Try: width=16384 and height=16384 on a GPU, and compare with the copy example.

// Rung 1: neighbouring work-items read neighbouring elements, which is fast, but
// write a whole row apart, which takes a memory transaction for each.
kernel void
transpose_plain (global const uint *in, global uint *out, int width, int height)
{
  int x = get_global_id (0);
  int y = get_global_id (1);
  if (x < width && y < height)
    out[x * height + y] = in[y * width + x];
}

// A work-group turns one square tile around in local memory, so that it both
// reads and writes global memory along rows. The group is "side" work-items wide
// and ROWS high, and the tile's rows lie "pitch" elements apart. Its loops can
// be unrolled only inside a kernel, where "side" is a constant.
static inline __attribute__ ((always_inline)) void
transpose_tile (global const uint *in, global uint *out, int width, int height, local uint *tile, int side,
                int pitch)
{
  int left = get_group_id (0) * side;
  int top = get_group_id (1) * side;
  int x = get_local_id (0);

#pragma unroll
  for (int row = 0; row < side; row += ROWS)
    {
      int y = row + get_local_id (1);
      bool inside = left + x < width && top + y < height;
      tile[y * pitch + x] = inside ? in[(top + y) * width + left + x] : 0;
    }

  // Each work-item goes on to write what others have read, so all must be done.
  barrier (CLK_LOCAL_MEM_FENCE);

#pragma unroll
  for (int row = 0; row < side; row += ROWS)
    {
      int y = row + get_local_id (1);
      if (top + x < height && left + y < width)
        out[(left + y) * height + top + x] = tile[x * pitch + y];
    }
}

// Rung 2: tiles of 32 by 32, with several elements for each work-item.
kernel void
transpose_tiled (global const uint *in, global uint *out, int width, int height)
{
  local uint tile[32 * 32];
  transpose_tile (in, out, width, height, tile, 32, 32);
}

// Rung 3: a GPU deals local memory out to 32 banks, element by element, and a
// bank serves one address at a time. A column of the tile above lies all in one
// bank. One unused element in each row spreads it over all 32.
kernel void
transpose_padded (global const uint *in, global uint *out, int width, int height)
{
  local uint tile[32 * 33];
  transpose_tile (in, out, width, height, tile, 32, 33);
}

// Rung 4: a larger tile keeps more reads under way for each work-item, and
// touches memory in longer runs.
kernel void
transpose_large (global const uint *in, global uint *out, int width, int height)
{
  local uint tile[SIDE * (SIDE + 1)];
  transpose_tile (in, out, width, height, tile, SIDE, SIDE + 1);
}
