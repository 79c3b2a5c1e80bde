// Values that were never set. Beside each value travels a word: 0 if it is set; or else a bit for each of its lanes that
// is not, and in the top 16 bits the object that the lack comes from. Copying such a value is no fault, but using it is.

#define OPCL_LANES 0xffffffffffffUL
// What a read outside an object gives. That has its own finding, so nothing more is said of it.
#define OPCL_STRAY (~0UL)

#define opcl_unset_from(object, lanes) ((ulong) (object) << 48 | (lanes))

OPCL_INLINE ulong
opcl_merge (ulong a, ulong b)
{
  return (a > b ? a : b) | ((a | b) & OPCL_LANES);
}

OPCL_INLINE ulong
opcl_mask (ulong unset, ulong lanes)
{
  return unset & lanes ? unset & (lanes | ~OPCL_LANES) : 0;
}

// For a result that depends on all lanes.
OPCL_INLINE ulong
opcl_spread (ulong unset)
{
  return unset ? unset | OPCL_LANES : 0;
}

// Moves @count lanes, and drops the others.
OPCL_INLINE ulong
opcl_lanes (ulong unset, uint from, uint count, uint to)
{
  ulong lanes = (unset >> from & ((1UL << count) - 1)) << to;
  return lanes ? (unset & ~OPCL_LANES) | lanes : 0;
}

// Replaces @count lanes of @whole, from @to on, by those of @part from @from on.
OPCL_INLINE ulong
opcl_insert (ulong whole, ulong part, uint from, uint count, uint to)
{
  return opcl_merge (opcl_mask (whole, ~(((1UL << count) - 1) << to) & OPCL_LANES), opcl_lanes (part, from, count, to));
}

// Tells whether the value is set.
OPCL_INLINE bool
opcl_use (OPCL_CONTEXT, uint site, ulong unset, bool as_address)
{
  if (__builtin_expect (unset == 0, 1))
    return true;
  if (unset >> 48 != OPCL_STRAY >> 48)
    opcl_report (site, OPCL_UNSET, unset >> 48, as_address, 0);
  return false;
}

OPCL_INLINE opcl_region
opcl_private (uint object, ulong size, __private ushort *unset, uint shift)
{
  opcl_region region = opcl_fixed (object, OPCL_PRIVATE, size);

  region.unset = unset;
  region.shift = shift;
  return region;
}

// Says of a whole private object that it is set, with 0, or where its lack comes from.
OPCL_INLINE void
opcl_fill (opcl_region region, ushort origin)
{
  for (uint i = 0; region.unset && i < region.size >> region.shift; i++)
    region.unset[i] = origin;
}

// A compiler may take a use of an unset value for impossible, and drop the probe with it.
OPCL_INLINE void
opcl_zero (__private void *object, uint size)
{
  for (uint i = 0; i < size; i++)
    ((__private uchar *) object)[i] = 0;
}

// A lane has 1 << @lane bytes. In a large struct it may span several fields, and then counts as set if any of them is.
OPCL_INLINE ulong
opcl_read_private (opcl_region region, uint offset, uint size, uint lane)
{
  uint step = 1U << (lane < region.shift ? lane : region.shift);
  ulong unset = 0, set = 0;

  for (uint at = 0; at < size; at += step)
    {
      ushort origin = region.unset[(offset + at) >> region.shift];
      unset = origin ? opcl_merge (unset, opcl_unset_from (origin, 1UL << (at >> lane))) : unset;
      set |= origin ? 0 : 1UL << (at >> lane);
    }
  return size >> lane > 16 ? opcl_mask (unset, ~set & OPCL_LANES) : unset;
}

OPCL_INLINE void
opcl_write_private (opcl_region region, uint offset, uint size, uint lane, ulong unset)
{
  uint step = 1U << (lane < region.shift ? lane : region.shift);

  for (uint at = 0; at < size; at += step)
    region.unset[(offset + at) >> region.shift] = unset >> (at >> lane) & 1 ? unset >> 48 : 0;
}
