// Prefix sums, three ways: out[i] = in[0] + ... + in[i]. This is also called a
// scan. Each result seems to need the one before it, but a piece of the buffer
// needs only one number from the others: the total of all that lies before it.
//
// The first two rungs take three steps each: add up every piece, scan those
// totals, then scan every piece from its total. The third does it all in one.
//
// Try: n=268435456 on a GPU, and compare with the copy example.

// Rung 1: a piece is a chunk, which one work-item walks through. That suits a
// CPU. On a GPU neighbours are a chunk apart, and their accesses do not coalesce.
kernel void
sum_chunks (global const uint *in, global uint *totals, int n, int chunk)
{
  int start = get_global_id (0) * chunk;
  uint sum = 0;
  for (int i = start; i < min (start + chunk, n); i++)
    sum += in[i];
  if (start < n)
    totals[get_global_id (0)] = sum;
}

kernel void
scan_chunks (global const uint *in, global const uint *totals, global uint *out, int n, int chunk)
{
  int start = get_global_id (0) * chunk;
  uint sum = start > 0 && start < n ? totals[get_global_id (0) - 1] : 0;
  for (int i = start; i < min (start + chunk, n); i++)
    {
      sum += in[i];
      out[i] = sum;
    }
}

// From here on a piece is a tile, which a group shares. Each work-item holds
// VECTORS vectors of four values, and neighbours hold neighbouring vectors.
#define TILE (GROUP * VECTORS * 4)

// Leaves a gap after every 32 elements, so that work-items that walk through
// runs of local memory side by side do not meet in one of its 32 banks.
#define PADDED(i) ((i) + (i) / 32)

typedef struct
{
  uint vectors[PADDED (GROUP * VECTORS)]; // for each vector, the sum of those before it
  uint runs[2][GROUP];
} Scratch;

// Reads in[i] to in[i + 3], with zeros beyond the end.
uint4
read_vector (global const uint *in, int i, int n)
{
  if (i + 3 < n)
    return *(global const uint4 *) (in + i);
  return (uint4) (i < n ? in[i] : 0, i + 1 < n ? in[i + 1] : 0, i + 2 < n ? in[i + 2] : 0, 0);
}

void
write_vector (global uint *out, int i, int n, uint4 v)
{
  if (i + 3 < n)
    *(global uint4 *) (out + i) = v;
  else
    for (; i < n; i++, v = v.yzwx)
      out[i] = v.x;
}

// Reads a tile into "mine", prepares the scratch for write_tile, and returns
// the tile's total.
uint
read_tile (global const uint *in, int n, int tile, uint4 *mine, local Scratch *scratch)
{
  int item = get_local_id (0);

  // All reads come before any use, so that they are under way together.
  if ((tile + 1) * TILE <= n)
#pragma unroll
    for (int k = 0; k < VECTORS; k++)
      mine[k] = ((global const uint4 *) in)[tile * (TILE / 4) + k * GROUP + item];
  else
#pragma unroll
    for (int k = 0; k < VECTORS; k++)
      mine[k] = read_vector (in, tile * TILE + 4 * (k * GROUP + item), n);

#pragma unroll
  for (int k = 0; k < VECTORS; k++)
    scratch->vectors[PADDED (k * GROUP + item)] = mine[k].x + mine[k].y + mine[k].z + mine[k].w;
  barrier (CLK_LOCAL_MEM_FENCE);

  // Each work-item adds up a run of those sums.
  uint sum = 0;
#pragma unroll
  for (int k = 0; k < VECTORS; k++)
    sum += scratch->vectors[PADDED (item * VECTORS + k)];

  // The runs are scanned by adding what lies 1, 2, 4, ... places to the left.
  // Rounds take turns at two arrays, so that one barrier each is enough.
  int side = 0;
#pragma unroll
  for (int distance = 1; distance < GROUP; distance *= 2, side = 1 - side)
    {
      scratch->runs[side][item] = sum;
      barrier (CLK_LOCAL_MEM_FENCE);
      if (item >= distance)
        sum += scratch->runs[side][item - distance];
    }
  scratch->runs[side][item] = sum;

  // That gives the sum at each run's end. Walk back to each vector's start.
#pragma unroll
  for (int k = VECTORS - 1; k >= 0; k--)
    {
      sum -= scratch->vectors[PADDED (item * VECTORS + k)];
      scratch->vectors[PADDED (item * VECTORS + k)] = sum;
    }
  barrier (CLK_LOCAL_MEM_FENCE);
  return scratch->runs[side][GROUP - 1];
}

// Writes a tile's prefix sums, given the total of all tiles before it.
void
write_tile (global uint *out, int n, int tile, const uint4 *mine, local const Scratch *scratch, uint before)
{
#pragma unroll
  for (int k = 0; k < VECTORS; k++)
    {
      int vector = k * GROUP + get_local_id (0);
      uint4 v = mine[k];
      v.x += before + scratch->vectors[PADDED (vector)];
      v.y += v.x;
      v.z += v.y;
      v.w += v.z;
      write_vector (out, tile * TILE + 4 * vector, n, v);
    }
}

// The middle step of rungs 1 and 2. There are few totals, so one group will do.
kernel void
scan_totals (global uint *totals, int count)
{
  local Scratch scratch;
  uint4 mine[VECTORS];
  uint before = 0;
  for (int tile = 0; tile * TILE < count; tile++)
    {
      uint total = read_tile (totals, count, tile, mine, &scratch);
      write_tile (totals, count, tile, mine, &scratch, before);
      before += total;
      barrier (CLK_LOCAL_MEM_FENCE);
    }
}

// Rung 2: the same three steps with tiles. Each runs at the speed of memory, but
// the input is read twice, so together they take half as long again as a copy.
kernel void
sum_tiles (global const uint *in, global uint *totals, int n)
{
  local Scratch scratch;
  uint4 mine[VECTORS];
  uint total = read_tile (in, n, get_group_id (0), mine, &scratch);
  if (get_local_id (0) == 0)
    totals[get_group_id (0)] = total;
}

kernel void
scan_tiles (global const uint *in, global const uint *totals, global uint *out, int n)
{
  local Scratch scratch;
  uint4 mine[VECTORS];
  int tile = get_group_id (0);
  uint before = tile > 0 ? totals[tile - 1] : 0;
  read_tile (in, n, tile, mine, &scratch);
  write_tile (out, n, tile, mine, &scratch, before);
}

// Rung 3 reads the input once, by Merrill and Garland's "decoupled look-back".
// Each group posts its tile's own total as soon as it has it. It then adds up the
// posts of the tiles before it, back to one that is a running total, and posts
// its own running total in turn.
enum { NOTHING, OWN_TOTAL, RUNNING_TOTAL };

// A post is two words, each with half of the value and with its kind. A reader
// that finds the same kind in both has a whole value, without any memory fence.
void
post (global uint *posts, int tile, uint kind, uint value)
{
  atomic_xchg (&posts[2 * tile], kind << 16 | value >> 16);
  atomic_xchg (&posts[2 * tile + 1], kind << 16 | (value & 0xffff));
}

// Gives the value and returns the kind of an earlier tile's post.
uint
read_post (global uint *posts, global const uint *in, int tile, uint *value)
{
  for (int tries = 0; tries < 1000; tries++)
    {
      uint high = atomic_or (&posts[2 * tile], 0);
      uint low = atomic_or (&posts[2 * tile + 1], 0);
      if (high >> 16 != NOTHING && high >> 16 == low >> 16)
        {
          *value = high << 16 | (low & 0xffff);
          return high >> 16;
        }
    }

  // OpenCL does not promise that another group runs while this one waits, so
  // waiting without a limit could hang. Do that group's sum here instead.
  *value = 0;
  for (int i = 0; i < TILE; i++)
    *value += in[tile * TILE + i];
  return OWN_TOTAL;
}

// "posts" must start as zeros.
kernel void
scan_once (global const uint *in, global uint *out, global uint *posts, int n)
{
  local Scratch scratch;
  local int nearest;
  local uint before;
  int item = get_local_id (0);
  int tile = get_group_id (0);

  if (item == 0)
    {
      nearest = WINDOW;
      before = 0;
    }

  uint4 mine[VECTORS];
  uint total = read_tile (in, n, tile, mine, &scratch);
  if (item == 0)
    post (posts, tile, OWN_TOTAL, total);

  // Look at WINDOW posts at a time. Before the first tile the running total is 0.
  bool found = false;
  for (int last = tile - 1; !found; last -= WINDOW)
    {
      uint value = 0;
      if (item < WINDOW && (item > last || read_post (posts, in, last - item, &value) == RUNNING_TOTAL))
        atomic_min (&nearest, item);
      barrier (CLK_LOCAL_MEM_FENCE);

      found = nearest < WINDOW;
      if (item < WINDOW && item <= nearest)
        atomic_add (&before, value);
      barrier (CLK_LOCAL_MEM_FENCE);
    }

  if (item == 0)
    post (posts, tile, RUNNING_TOTAL, before + total);
  write_tile (out, n, tile, mine, &scratch, before);
}
