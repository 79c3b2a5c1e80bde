// Matrix multiplication, c = a b, where a is m x k and b is k x n, in three steps from plain to tuned.
// All do the same arithmetic. They differ in how often a number is fetched for each time that it is used.

// 1. One work-item for each element of c. Every multiplication fetches two numbers from global memory.
kernel void
plain (global const float *a, global const float *b, global float *c, int m, int n, int k)
{
  int column = get_global_id (0), row = get_global_id (1);
  if (row >= m || column >= n)
    return;

  float sum = 0;
  for (int i = 0; i < k; i++)
    sum += a[row * k + i] * b[i * n + column];
  c[row * n + column] = sum;
}

// 2. A work-group copies a square of a and one of b into local memory, where each number is used 16 times.
#define SIDE 16

kernel __attribute__ ((reqd_work_group_size (SIDE, SIDE, 1))) void
tiled (global const float *a, global const float *b, global float *c, int m, int n, int k)
{
  local float a_tile[SIDE][SIDE], b_tile[SIDE][SIDE];
  int x = get_local_id (0), y = get_local_id (1);
  int column = get_global_id (0), row = get_global_id (1);

  float sum = 0;
  for (int start = 0; start < k; start += SIDE)
    {
      // Zeros stand in for what lies outside the matrices, so any size works.
      a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
      b_tile[y][x] = column < n && start + y < k ? b[(start + y) * n + column] : 0;
      barrier (CLK_LOCAL_MEM_FENCE);

      for (int i = 0; i < SIDE; i++)
        sum += a_tile[y][i] * b_tile[i][x];
      barrier (CLK_LOCAL_MEM_FENCE);
    }
  if (row < m && column < n)
    c[row * n + column] = sum;
}

// 3. Now local memory is the limit, so each work-item keeps a block of c in registers: ROWS x COLUMNS squares of 4 x 4.
// With 2 x 2 of them, 16 numbers from local memory feed 64 multiplications. Numbers move four at a time, and the next
// tiles are fetched while the present ones are used.
#define ITEMS 256
#define TILE_M (64 * ROWS)
#define TILE_N (64 * COLUMNS)
#define A_LOADS (TILE_M * DEPTH / 4 / ITEMS)
#define B_LOADS (TILE_N * DEPTH / 4 / ITEMS)

// Four neighbours in a row, with zeros outside the matrix.
float4
load_four (global const float *matrix, int height, int width, int row, int column, bool aligned)
{
  global const float *at = matrix + row * width + column;
  if (aligned)
    return *(global const float4 *) at;

  int room = row < height ? width - column : 0;
  return (float4) (room > 0 ? at[0] : 0, room > 1 ? at[1] : 0, room > 2 ? at[2] : 0, room > 3 ? at[3] : 0);
}

kernel __attribute__ ((reqd_work_group_size (ITEMS, 1, 1))) void
blocked (global const float *restrict a, global const float *restrict b, global float *restrict c, int m, int n, int k)
{
  // The tile of a is stored transposed, so that a work-item's rows lie side by side. One spare float4 in each line
  // spreads the transposing writes over the banks of local memory.
  local float4 a_tiles[2][DEPTH][TILE_M / 4 + 1], b_tiles[2][DEPTH][TILE_N / 4];

  // 32 neighbouring work-items cover 8 x 4 squares, so they read few different addresses at a time.
  int id = get_local_id (0);
  int x = id % 8 + id / 32 % 2 * 8, y = id / 8 % 4 + id / 64 * 4;
  int top = get_group_id (1) * TILE_M, left = get_group_id (0) * TILE_N;
  bool inside = top + TILE_M <= m && left + TILE_N <= n && n % 4 == 0 && k % 4 == 0;

  float4 sums[ROWS * 4][COLUMNS], next_a[A_LOADS], next_b[B_LOADS];
#pragma unroll
  for (int i = 0; i < ROWS * 4 * COLUMNS; i++)
    sums[i / COLUMNS][i % COLUMNS] = 0;

  // The first pass only fetches, and the last one's fetch is all zeros.
  for (int start = 0, side = 0; start < k + DEPTH; start += DEPTH, side ^= 1)
    {
#define FETCH(aligned)                                                                                                 \
  _Pragma ("unroll") for (int i = 0, at = id; i < A_LOADS; i++, at += ITEMS)                                           \
    next_a[i] = load_four (a, m, k, top + at / (DEPTH / 4), start + at % (DEPTH / 4) * 4, aligned);                    \
  _Pragma ("unroll") for (int i = 0, at = id; i < B_LOADS; i++, at += ITEMS)                                           \
    next_b[i] = load_four (b, k, n, start + at / (TILE_N / 4), left + at % (TILE_N / 4) * 4, aligned);

      if (inside && start + DEPTH <= k)
        {
          FETCH (true)
        }
      else
        {
          FETCH (false)
        }

      if (start > 0)
#pragma unroll
        for (int depth = 0; depth < DEPTH; depth++)
#pragma unroll
          for (int r = 0; r < ROWS; r++)
#pragma unroll
            for (int s = 0; s < COLUMNS; s++)
              {
                float4 from_a = a_tiles[side ^ 1][depth][y + 16 * r], from_b = b_tiles[side ^ 1][depth][x + 16 * s];
                sums[4 * r + 0][s] += from_a.x * from_b;
                sums[4 * r + 1][s] += from_a.y * from_b;
                sums[4 * r + 2][s] += from_a.z * from_b;
                sums[4 * r + 3][s] += from_a.w * from_b;
              }

#pragma unroll
      for (int i = 0, at = id; i < A_LOADS; i++, at += ITEMS)
        {
          int depth = at % (DEPTH / 4) * 4, row = at / (DEPTH / 4);
          ((local float *) a_tiles[side][depth + 0])[row] = next_a[i].x;
          ((local float *) a_tiles[side][depth + 1])[row] = next_a[i].y;
          ((local float *) a_tiles[side][depth + 2])[row] = next_a[i].z;
          ((local float *) a_tiles[side][depth + 3])[row] = next_a[i].w;
        }
#pragma unroll
      for (int i = 0, at = id; i < B_LOADS; i++, at += ITEMS)
        b_tiles[side][at / (TILE_N / 4)][at % (TILE_N / 4)] = next_b[i];

      // With two sets of tiles one barrier is enough: nobody reads the set that is being written.
      barrier (CLK_LOCAL_MEM_FENCE);
    }

#pragma unroll
  for (int i = 0; i < ROWS * 4 * COLUMNS; i++)
    {
      int r = i / COLUMNS, s = i % COLUMNS;
      int row = top + r / 4 * 64 + y * 4 + r % 4, column = left + s * 64 + x * 4;
      global float *at = c + row * n + column;
      int room = row < m ? n - column : 0;
      if (inside)
        *(global float4 *) at = sums[r][s];
      else
        {
          if (room > 0) at[0] = sums[r][s].x;
          if (room > 1) at[1] = sums[r][s].y;
          if (room > 2) at[2] = sums[r][s].z;
          if (room > 3) at[3] = sums[r][s].w;
        }
    }
}
