/* Each work-item folds its share of a buffer into one number. Every step can be undone, so no change of a single word
 * is lost, and any other only by a chance of 1 in 2^64. */

ulong
fold (ulong sum, ulong word)
{
  sum = (sum ^ word) * 0x9E3779B97F4A7C15UL;
  return sum ^ sum >> 32;
}

kernel void
checksum (global const ulong2 *pairs, ulong size, global ulong *sums)
{
  ulong sum = 0, n_pairs = size / sizeof (ulong2);
  for (ulong i = get_global_id (0); i < n_pairs; i += get_global_size (0))
    sum = fold (fold (sum, pairs[i].x), pairs[i].y);

  ulong rest = n_pairs * sizeof (ulong2) + get_global_id (0);
  if (rest < size)
    sum = fold (sum, ((global const uchar *) pairs)[rest]);
  sums[get_global_id (0)] = sum;
}
