// Bandwidth. A load is a BLOCK of BLOCK_WORDS words, and the work-items of a group load adjacent blocks.

// Word i becomes i * factor, which no memory controller can compress.
kernel void fill_global (global uint *out, uint loads, uint factor, global BLOCK *data)
{
  size_t size = get_local_size (0), at = get_group_id (0) * size * loads + get_local_id (0);
  for (uint i = 0; i < loads; i++, at += size)
    data[at] = (JOIN (LANES_, BLOCK_WORDS) + (uint) at * BLOCK_WORDS) * factor;
}

// Every block is read once. Four streams keep more loads in flight than one.
kernel void read_global (global uint *out, uint loads, uint unused, global const BLOCK *restrict data)
{
  size_t size = get_local_size (0), stream = size * (loads / 4);
  global const BLOCK *at = data + get_group_id (0) * size * loads + get_local_id (0);

  BLOCK sum = 0;
#pragma unroll 2
  for (uint i = 0; i < loads / 4; i++, at += size)
    sum += (at[0] + at[stream]) + (at[2 * stream] + at[3 * stream]);
  out[get_global_id (0)] = JOIN (SUM_, BLOCK_WORDS) (sum);
}

// A round is TAPS loads. Their place moves by a stride that the compiler does not know, so none can be reused.
kernel void read_local (global uint *out, uint rounds, uint stride)
{
  local BLOCK tile[2 * SPAN];
  for (uint i = get_local_id (0); i < 2 * SPAN; i += get_local_size (0))
    tile[i] = (BLOCK) i;
  barrier (CLK_LOCAL_MEM_FENCE);

  BLOCK a = 0, b = 0, c = 0, d = 0;
  uint at = get_local_id (0) % SPAN;
#pragma unroll 1
  for (uint round = 0; round < rounds; round++, at = (at + stride) % SPAN)
    {
      local const BLOCK *first = tile + at;
#pragma unroll
      for (int tap = 0; tap < TAPS; tap += 4)
        {
          a += first[tap * (SPAN / TAPS)];
          b += first[(tap + 1) * (SPAN / TAPS)];
          c += first[(tap + 2) * (SPAN / TAPS)];
          d += first[(tap + 3) * (SPAN / TAPS)];
        }
    }

  BLOCK sum = a + b + c + d;
  out[get_global_id (0)] = JOIN (SUM_, BLOCK_WORDS) (sum);
}
