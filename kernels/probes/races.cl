// Races in global and local memory, whatever the timing.
//
// A shadow word has who came first, the kinds of access so far, and a bit that says that somebody else came too. A race
// is that bit, with kinds that conflict. Each granule has one such word for the work-items of a group, which starts
// afresh at each barrier; and in global memory one for the groups. One more word has a hash of the last value written,
// since writes of equal values do no harm.

#define OPCL_DIFFERS 16 // not all writes were of one value
#define OPCL_KINDS 31
#define OPCL_MANY 32
#define OPCL_IS_SET 64 // for local memory; it outlasts barriers
#define OPCL_WHO_SHIFT 7
#define OPCL_TAG_BITS 12 // of the hash's word, which say after which barrier the value was written

#if OPCL_IS_CPU
#define OPCL_HOT OPCL_APART
#else
#define OPCL_HOT OPCL_INLINE
#endif

OPCL_INLINE bool
opcl_conflicts (uint mine, uint seen)
{
  uint others = OPCL_READ | OPCL_ATOMIC | OPCL_SWAP;
  uint foes_of_write = others | ((mine | seen) & OPCL_DIFFERS ? OPCL_WRITE : 0);

  return (mine & OPCL_WRITE && seen & foes_of_write) || (mine & others && seen & OPCL_WRITE)
         || (mine & OPCL_READ && seen & OPCL_ATOMIC) || (mine & OPCL_ATOMIC && seen & OPCL_READ);
}

// opcl_touch() adds an access by @me to a word, and gives the bits that it met there. The bits of @epoch count barriers.
// opcl_compare() tells whether the last value was another: with OPCL_DIFFERS since the last barrier, and with 1 at all.
#define OPCL_SHADOW_FUNCTIONS(space)                                                                                   \
  OPCL_INLINE __attribute__ ((overloadable)) uint opcl_touch (volatile space uint *word, uint me, uint epoch,          \
                                                              uint kind)                                               \
  {                                                                                                                    \
    uint old = *word;                                                                                                  \
    if ((old & OPCL_KINDS) == 0 || ((old ^ me) & epoch))                                                               \
      {                                                                                                                \
        uint met = atomic_cmpxchg (word, old, me | kind | (old & OPCL_IS_SET));                                        \
        if (met == old || ((met ^ me) & epoch))                                                                        \
          return old & OPCL_IS_SET;                                                                                    \
        old = met;                                                                                                     \
      }                                                                                                                \
    uint added = kind | ((old ^ me) >> OPCL_WHO_SHIFT ? OPCL_MANY : 0);                                                \
    if ((old & added) != added)                                                                                        \
      old = atomic_or (word, added);                                                                                   \
    return old | (added & OPCL_MANY);                                                                                  \
  }                                                                                                                    \
  OPCL_INLINE __attribute__ ((overloadable)) uint opcl_compare (volatile space uint *word,                             \
                                                                const __private uchar *value, uint size, uint epoch)   \
  {                                                                                                                    \
    uint hash = 2166136261U, tags = (1 << OPCL_TAG_BITS) - 1;                                                          \
    for (uint i = 0; i < size; i++)                                                                                    \
      hash = (hash ^ value[i]) * 16777619U;                                                                            \
    uint now = ((hash ^ hash >> 15) * 2654435761U & ~tags) | (epoch % tags + 1), old = atomic_xchg (word, now);        \
    return old == 0 || ((old ^ now) & ~tags) == 0 ? 0 : (old ^ now) & tags ? 1 : 1 | OPCL_DIFFERS;                     \
  }

OPCL_SHADOW_FUNCTIONS (__global)
OPCL_SHADOW_FUNCTIONS (__local)

// Shadows have no room for where an access was. So the engine runs again, with the races that it knows in the table, and
// each access sees whether it is the other half of one.
OPCL_APART void
opcl_find_partner (volatile __global uint *records, __global const ulong *table, uint4 launch, uint4 item, uint site,
                   ulong shadow, ulong access)
{
  for (uint i = 0; i < table[OPCL_N_WATCHED]; i++)
    {
      __global const ulong *race = table + OPCL_WATCHED + i * OPCL_WATCH_WORDS;
      ulong other = race[OPCL_WATCH_ACCESS];
      bool is_unordered = other >> 32 == access >> 32 ? other >> 4 == access >> 4 : shadow % 2 == 0;

      if (race[OPCL_WATCH_SHADOW] == shadow && race[OPCL_WATCH_LAUNCH] == launch.x && race[OPCL_WATCH_ITEM] != item.w
          && is_unordered && opcl_conflicts ((access & 15) | OPCL_DIFFERS, other & 15))
        opcl_record (records, launch, item, race[OPCL_WATCH_SITE] * OPCL_EVENTS + OPCL_PARTNER, 0, site, access & 15);
    }
}

// Asks the engine for a run with shadows that fit this access.
OPCL_INLINE void
opcl_need (OPCL_CONTEXT, uint object, uint offset, uint size)
{
  volatile __global uint *needs = opcl->records + OPCL_STEP_ROW (opcl->launch.z) + OPCL_STEP_NEEDS + object;
  uint bits = (offset | size | 1 << OPCL_MAX_SHIFT) & ((2 << OPCL_MAX_SHIFT) - 1);

  if ((*needs & bits) != bits)
    atomic_or (needs, bits);
}

// The rest of an access to memory that work-items share, once it is known to be inside. A @kind of 0 only asks which
// lanes are unset, as the result tells. @value is what a write stores. With @is_local, @kind may have OPCL_IS_SET.
OPCL_INLINE ulong
opcl_share (OPCL_CONTEXT, uint site, bool is_local, uint object, uint shift, uint shadow, ulong first, uint count,
            ulong offset, uint size, uint lane, uint kind, const __private uchar *value)
{
  if (shift == OPCL_NO_SHADOW || ((offset | size) & ((1U << shift) - 1)))
    {
      if (shift != OPCL_NO_SHADOW || kind & ~OPCL_READ)
        opcl_need (opcl, object, offset, size);
      return 0;
    }

  uint epoch = is_local ? opcl->local_epoch : opcl->global_epoch, epoch_shift = OPCL_WHO_SHIFT + opcl->id_bits;
  uint me = epoch << epoch_shift | opcl->who << OPCL_WHO_SHIFT;
  ulong unset = 0, set = 0, access = (ulong) opcl->group_id << 32 | epoch << 4 | (kind & 15);
  bool has_raced = false;

  for (uint at = 0; at < size; at += 1 << shift)
    {
      ulong granule = ((offset + at) >> shift) - first;
      if (!is_local && granule >= count)
        continue;

      uint place = shadow + (uint) granule * (is_local ? OPCL_LOCAL_SHADOW_WORDS : OPCL_GLOBAL_SHADOW_WORDS);
      uint change = !(kind & OPCL_WRITE) ? 0
                    : is_local           ? opcl_compare (opcl->group + place + 1, value + at, 1 << shift, epoch)
                                         : opcl_compare (opcl->shadows + place + 1, value + at, 1 << shift, epoch);
      if (OPCL_COUNTS && kind & OPCL_WRITE && opcl->table[OPCL_REFUSES_EQUAL_WRITES])
        change = 1 | OPCL_DIFFERS;
      uint mine = kind | (change & OPCL_DIFFERS);
      uint seen = kind == 0  ? opcl->group[place]
                  : is_local ? opcl_touch (opcl->group + place, me, ~0U << epoch_shift, mine)
                             : opcl_touch (opcl->shadows + place, me, ~0U << epoch_shift, mine);
      bool races = (seen & OPCL_MANY) && opcl_conflicts (mine, seen) && epoch >> (32 - epoch_shift) == 0;

      if (is_local)
        {
          ulong lanes = ((1UL << (((1 << shift) + (1 << lane) - 1) >> lane)) - 1) << (at >> lane);
          unset |= seen & OPCL_IS_SET ? 0 : lanes;
          set |= seen & OPCL_IS_SET ? lanes : 0;
        }
      else
        {
          mine = kind | (change ? OPCL_DIFFERS : 0);
          seen = opcl_touch (opcl->shadows + place + 2, opcl->group_id << OPCL_WHO_SHIFT, 0, mine);
          races |= (seen & OPCL_MANY) && opcl_conflicts (mine, seen);
        }

      if (__builtin_expect (races && !has_raced, 0))
        opcl_report (site, OPCL_RACED, object, offset + at, access);
      has_raced |= races;
      if (__builtin_expect (opcl->table[OPCL_N_WATCHED] != 0, 0))
        opcl_find_partner (opcl->records, opcl->table, opcl->launch, opcl->item, site, 2UL * place + is_local, access);
    }
  return opcl_mask (opcl_unset_from (object, unset), size >> lane > 16 ? unset & ~set : unset);
}

OPCL_HOT void
opcl_share_global (OPCL_CONTEXT, uint site, uint object, uint shift, uint shadow, ulong first, uint count, ulong offset,
                   uint size, uint kind, const __private uchar *value)
{
  opcl_share (opcl, site, false, object, shift, shadow, first, count, offset, size, 0, kind, value);
}

OPCL_HOT ulong
opcl_share_local (OPCL_CONTEXT, uint site, uint object, uint shift, uint shadow, uint offset, uint size, uint lane,
                  uint kind, const __private uchar *value)
{
#if OPCL_HAS_COPIES
  for (uint i = 0; i < opcl->n_copies && i < OPCL_MAX_COPIES; i++)
    if (opcl->copies[i].object == object && offset < opcl->copies[i].end && offset + size > opcl->copies[i].start
        && (opcl->copies[i].is_target || kind & (OPCL_WRITE | OPCL_ATOMIC)))
      {
        if (kind)
          opcl_report (site, OPCL_RACED, object, offset, 0);
        return 0;
      }
#endif
  return opcl_share (opcl, site, true, object, shift, shadow, 0, 0, offset, size, lane, kind, value);
}

// The marks. @space is that of the pointer's type, which lets the compiler drop the other cases at once.
// With generic pointers it proves nothing, since Intel's to_local () can let a private one through.
#if __OPENCL_C_VERSION__ == 200 || defined __opencl_c_generic_address_space
#define opcl_is_in(wanted) (region.space == (wanted))
#else
#define opcl_is_in(wanted) (space == OPCL_GENERIC ? region.space == (wanted) : space == (wanted))
#endif

// Gives the lanes that are unset. @kind is OPCL_READ or an atomic's; or 0 before the write of an update.
OPCL_INLINE ulong
opcl_read (OPCL_CONTEXT, uint site, opcl_region region, uint space, ulong offset, uint size, uint lane, uint kind)
{
  if (region.object < OPCL_FIRST_OBJECT)
    return 0;
  if (opcl_is_in (OPCL_PRIVATE))
    return opcl_read_private (region, offset, size, lane);
  if (opcl_is_in (OPCL_LOCAL))
    return opcl_share_local (opcl, site, region.object, region.shift, region.shadow, offset, size, lane, kind, 0);
  if (opcl_is_in (OPCL_GLOBAL) && kind && (region.shift != OPCL_NO_SHADOW || kind != OPCL_READ))
    opcl_share_global (opcl, site, region.object, region.shift, region.shadow, region.first, region.count, offset, size,
                       kind & ~OPCL_IS_SET, 0);
  return 0;
}

// @kind is OPCL_WRITE, with OPCL_READ for an update.
OPCL_INLINE void
opcl_write (OPCL_CONTEXT, uint site, opcl_region region, uint space, ulong offset, uint size, uint lane, uint kind,
            const __private void *value, ulong unset)
{
  if (region.object < OPCL_FIRST_OBJECT)
    return;
  if (opcl_is_in (OPCL_PRIVATE))
    {
      opcl_write_private (region, offset, size, lane, unset);
      return;
    }

  bool is_set = opcl_use (opcl, site, unset, false) || unset >> 48 == OPCL_STRAY >> 48;
  if (opcl_is_in (OPCL_LOCAL))
    opcl_share_local (opcl, site, region.object, region.shift, region.shadow, offset, size, lane,
                      kind | (is_set ? OPCL_IS_SET : 0), (const __private uchar *) value);
  else if (opcl_is_in (OPCL_GLOBAL))
    opcl_share_global (opcl, site, region.object, region.shift, region.shadow, region.first, region.count, offset, size,
                       kind, (const __private uchar *) value);
}
