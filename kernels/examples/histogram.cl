// Counting how often each byte occurs, four ways. The data decides where each
// work-item writes, so two may want the same counter at the same time.
//
// Try: n=1073741824 on a GPU. Then spread=1, which makes all bytes the same.

#define BINS 256

// Rung 1: atomic_inc keeps the counts right, but the whole device queues up for
// 256 counters.
kernel void
count_global (global const uchar *in, global uint *counts, int n)
{
  int i = get_global_id (0);
  if (i < n)
    atomic_inc (&counts[in[i]]);
}

// In the other rungs each group counts in local memory, where atomics are far
// cheaper. It may keep several copies of each counter, side by side.
void
clear_counters (local uint *counters, int copies)
{
  for (int i = get_local_id (0); i < BINS * copies; i += get_local_size (0))
    counters[i] = 0;
  barrier (CLK_LOCAL_MEM_FENCE);
}

// Adds the group's counters to the result.
void
hand_in (local const uint *counters, int copies, global uint *counts)
{
  barrier (CLK_LOCAL_MEM_FENCE);
  for (int bin = get_local_id (0); bin < BINS; bin += get_local_size (0))
    {
      // Neighbours start at different copies, and so in different banks.
      uint sum = 0;
      for (int copy = 0; copy < copies; copy++)
        sum += counters[bin * copies + (bin + copy) % copies];
      atomic_add (&counts[bin], sum);
    }
}

// Rung 2: a histogram for each group. Handing it in takes 256 global atomics, so
// there are few groups, and each work-item counts many bytes.
kernel void
count_local (global const uchar *in, global uint *counts, int n)
{
  local uint counters[BINS];
  clear_counters (counters, 1);
  for (int i = get_global_id (0); i < n; i += get_global_size (0))
    atomic_inc (&counters[in[i]]);
  hand_in (counters, 1, counts);
}

void
count_word (uint word, local uint *mine, int copies)
{
#pragma unroll
  for (int shift = 0; shift < 32; shift += 8)
    atomic_inc (&mine[(word >> shift & 255) * copies]);
}

// Counts this work-item's share of the bytes, 16 in each read.
void
count_share (global const uchar *in, int n, local uint *counters, int copies)
{
  local uint *mine = counters + get_local_id (0) % copies;
  global const uint4 *vectors = (global const uint4 *) in;
  int first = get_global_id (0);
  int stride = get_global_size (0);

  // Each vector is asked for a pass early, so that it arrives during the counting.
  uint4 next = first < n / 16 ? vectors[first] : 0;
  for (int i = first; i < n / 16; i += stride)
    {
      uint4 words = next;
      if (i + stride < n / 16)
        next = vectors[i + stride];
      count_word (words.x, mine, copies);
      count_word (words.y, mine, copies);
      count_word (words.z, mine, copies);
      count_word (words.w, mine, copies);
    }

  // Up to 15 bytes are left over at the end.
  for (int i = n - n % 16 + first; i < n; i += stride)
    atomic_inc (&mine[in[i] * copies]);
}

// Rung 3: single bytes are too small to keep memory busy, so read vectors.
kernel void
count_vectors (global const uchar *in, global uint *counts, int n)
{
  local uint counters[BINS];
  clear_counters (counters, 1);
  count_share (in, n, counters, 1);
  hand_in (counters, 1, counts);
}

// Rung 4: a GPU's local memory has 32 banks, each of which serves one address at
// a time, and random bytes often meet in one. Copies of each counter keep
// neighbouring work-items in different banks, whatever the data. With 32 none
// would ever meet, but 16 leave room for more groups to run at once.
kernel void
count_banked (global const uchar *in, global uint *counts, int n)
{
  local uint counters[BINS * COPIES];
  clear_counters (counters, COPIES);
  count_share (in, n, counters, COPIES);
  hand_in (counters, COPIES, counts);
}

// The reference that the rungs are judged by: each work-item counts a chunk in
// counters that nobody shares. On a CPU this is also the fastest way.
kernel void
count_private (global const uchar *in, global uint *counts, int n, int chunk)
{
  uint counters[BINS] = { 0 };
  int start = get_global_id (0) * chunk;
  for (int i = start; i < min (start + chunk, n); i++)
    counters[in[i]]++;
  for (int bin = 0; bin < BINS; bin++)
    atomic_add (&counts[bin], counters[bin]);
}
