// Adding up a buffer, four ways. Many values become one, so work-items have to
// work together; each rung makes them do so less often.
//
// The values are unsigned integers, whose sum wraps around at 2^32 and is the
// same in any order. OpenCL 1.2 has no atomic_add for floats: with those, let
// each group store its sum and add them in a second kernel, as the pi example does.
//
// Try: n=268435456 on a GPU.

// Rung 1: every work-item adds its value to the total. A plain += would lose
// updates. atomic_add does not, but work-items have to take turns at it.
kernel void
sum_atomic (global const uint *in, global uint *total, int n)
{
  int i = get_global_id (0);
  if (i < n)
    atomic_add (total, in[i]);
}

// Adds one value from each work-item of the group to the total, with one atomic.
// The upper half is folded onto the lower until one number is left.
void
add_group (uint value, local uint *scratch, global uint *total)
{
  int item = get_local_id (0);
  scratch[item] = value;

  for (int rest = GROUP / 2; rest > 0; rest /= 2)
    {
      // Every work-item must reach the barrier, so it stands outside the "if".
      barrier (CLK_LOCAL_MEM_FENCE);
      if (item < rest)
        scratch[item] += scratch[item + rest];
    }

  if (item == 0)
    atomic_add (total, scratch[0]);
}

// Rung 2: each group adds up its own values first, in local memory.
kernel void
sum_tree (global const uint *in, global uint *total, int n)
{
  local uint scratch[GROUP];
  int i = get_global_id (0);
  add_group (i < n ? in[i] : 0, scratch, total);
}

// Rung 3: most work-items of a tree only wait. So each adds many values by itself
// first. It steps by the group's size, to keep neighbours on neighbouring values.
kernel void
sum_serial (global const uint *in, global uint *total, int n)
{
  local uint scratch[GROUP];
  int first = get_group_id (0) * GROUP * EACH + get_local_id (0);

  uint sum = 0;
  for (int i = first; i < min (first + GROUP * EACH, n); i += GROUP)
    sum += in[i];
  add_group (sum, scratch, total);
}

// Rung 4: four values in each read, and a loop of fixed length, which the compiler
// unrolls. That takes fewer instructions, which shows only on a device where the
// third rung does not yet keep memory busy.
kernel void
sum_vectors (global const uint *in, global uint *total, int n)
{
  local uint scratch[GROUP];
  global const uint4 *vectors = (global const uint4 *) in;
  int first = get_group_id (0) * GROUP * (EACH / 4) + get_local_id (0);

  uint4 sums = 0;
#pragma unroll
  for (int k = 0; k < EACH / 4; k++)
    if (first + k * GROUP < n / 4)
      sums += vectors[first + k * GROUP];

  // Up to three values are left over at the end.
  int i = get_global_id (0);
  if (i < n % 4)
    sums.x += in[n - 1 - i];

  add_group (sums.x + sums.y + sums.z + sums.w, scratch, total);
}
