// What all probes share: a work-item's context, and the way to record an event. Before this come protocol/probe-layout.h
// and the macros that engine/check/instrumented.c defines.

#define OPCL_INLINE static inline __attribute__ ((always_inline))
// For what is rare or long. Drivers compile much faster without a copy of it at each site.
#define OPCL_APART static __attribute__ ((noinline))

#if OPCL_GROUP_IS_LOCAL
#define OPCL_GROUP __local
#define OPCL_GROUP_PARAMETER , __local uint *opcl_group
#else
#define OPCL_GROUP __global
#define OPCL_GROUP_PARAMETER
#define opcl_group opcl_shadows
#endif

// Each kernel gets these after its own. opcl_launch has the launch's number, its pass and its step.
#define OPCL_PARAMETERS                                                                                                \
  __global uint *opcl_records, __global const ulong *restrict opcl_table, __global uint *opcl_shadows,                 \
      uint4 opcl_launch OPCL_GROUP_PARAMETER

#define OPCL_LOG (OPCL_RECORDS_HEADER + OPCL_N_SITES * OPCL_EVENTS * OPCL_TALLY_WORDS)
#define OPCL_STEP_ROW(step) (OPCL_LOG + OPCL_LOG_LENGTH * OPCL_LOG_WORDS + (step) * (OPCL_STEP_NEEDS + OPCL_N_OBJECTS))

// The object that a pointer belongs to. One travels beside each pointer.
typedef struct
{
  ulong base, size;
  uint object, space;
#if OPCL_ALL
  uint shift, shadow, count;
  ulong first;
  __private ushort *unset; // in private memory, for each granule: 0 once it is set, or else where the lack comes from
#endif
} opcl_region;

// An asynchronous copy that has not been waited for, and its bytes in local memory.
typedef struct
{
  uint event, object, start, end;
  bool is_target;
} opcl_copy;

#define OPCL_MAX_COPIES 16

typedef struct
{
  volatile __global uint *records;
  __global const ulong *table;
  uint4 launch;
  uint4 item; // the global id, and its place in the range
  uint local_id, group_size;
  uint strays;        // how many accesses were outside
  opcl_region region; // of what a function has returned
#if OPCL_ALL
  ulong unset; // likewise
  volatile __global uint *shadows;
  volatile OPCL_GROUP uint *group;
  uint who, id_bits; // what the shadows call it within its group, in so many bits
  uint group_id, polls;
  uint local_epoch, global_epoch; // how many barriers with that fence lie behind
  uint passes;
#endif
#if OPCL_ALL && OPCL_HAS_COPIES
  uint events, n_copies;
  opcl_copy copies[OPCL_MAX_COPIES];
#endif
#if OPCL_N_KEPT
  uint next_kept;
  struct
  {
    ulong address;
    uint space;
    opcl_region region;
  } kept[OPCL_N_KEPT];
#endif
} opcl_context;

#define OPCL_CONTEXT __private opcl_context *opcl

// Counts an event. It is logged the first time, and again for a lower work-item of that same launch.
OPCL_APART void
opcl_record (volatile __global uint *records, uint4 launch, uint4 item, uint tally, uint object, long a, long b)
{
  volatile __global uint *seen = records + OPCL_RECORDS_HEADER + tally * OPCL_TALLY_WORDS;
  bool is_first = seen[OPCL_TALLY_COUNT] < OPCL_MAX_COUNT && atomic_inc (seen + OPCL_TALLY_COUNT) == 0;

  if (!is_first && (seen[OPCL_TALLY_LAUNCH] > ~launch.x || seen[OPCL_TALLY_ITEM] >= ~item.w))
    return;
  atomic_max (seen + OPCL_TALLY_LAUNCH, ~launch.x);
  bool is_lower = atomic_max (seen + OPCL_TALLY_ITEM, ~item.w) < ~item.w;
  if (!is_first
      && !(is_lower && records[OPCL_IMPROVED] < OPCL_MAX_IMPROVED
           && atomic_inc (records + OPCL_IMPROVED) < OPCL_MAX_IMPROVED))
    return;

  uint place = atomic_inc (records + OPCL_LOGGED);
  if (place >= OPCL_LOG_LENGTH)
    return;

  volatile __global uint *entry = records + OPCL_LOG + place * OPCL_LOG_WORDS;
  entry[OPCL_LOG_TALLY] = tally;
  entry[OPCL_LOG_LAUNCH] = launch.x;
  entry[OPCL_LOG_PASS] = launch.y;
  entry[OPCL_LOG_STEP] = launch.z;
  entry[OPCL_LOG_X] = item.x;
  entry[OPCL_LOG_X + 1] = item.y;
  entry[OPCL_LOG_X + 2] = item.z;
  entry[OPCL_LOG_ITEM] = item.w;
  entry[OPCL_LOG_OBJECT] = object;
  entry[OPCL_LOG_DETAILS] = (uint) a;
  entry[OPCL_LOG_DETAILS + 1] = (uint) (a >> 32);
  entry[OPCL_LOG_DETAILS + 2] = (uint) b;
  entry[OPCL_LOG_DETAILS + 3] = (uint) (b >> 32);
}

#define opcl_report(site, event, object, a, b)                                                                         \
  opcl_record (opcl->records, opcl->launch, opcl->item, (site) * OPCL_EVENTS + (event), object, a, b)

// An object whose size is in the source, and that has no shadows.
OPCL_INLINE opcl_region
opcl_fixed (uint object, uint space, ulong size)
{
  opcl_region region = { 0, size, object, space };
  return region;
}

#define opcl_null opcl_fixed (OPCL_NULL_OBJECT, OPCL_CONSTANT, 0)
#define opcl_unknown opcl_fixed (OPCL_UNKNOWN_OBJECT, OPCL_CONSTANT, ~0UL)

// An object that the engine has described: a kernel's argument, or a variable that work-items share.
OPCL_INLINE opcl_region
opcl_look_up (OPCL_CONTEXT, uint object, uint space)
{
  __global const ulong *entry = opcl->table + OPCL_OBJECTS + object * OPCL_OBJECT_WORDS;
  opcl_region region = opcl_fixed (object, space, entry[OPCL_OBJECT_SIZE]);

#if OPCL_ALL
  region.shift = entry[OPCL_OBJECT_SHIFT];
  region.shadow = entry[OPCL_OBJECT_SHADOW];
  region.first = entry[OPCL_OBJECT_FIRST];
  region.count = entry[OPCL_OBJECT_COUNT];
#endif
  return region;
}

// The same object, at an address that is so many bytes further on.
OPCL_INLINE opcl_region
opcl_moved (opcl_region region, ulong bytes)
{
  region.base += region.object == OPCL_UNKNOWN_OBJECT ? 0 : bytes;
  return region;
}

OPCL_INLINE void
opcl_start (OPCL_CONTEXT, __global uint *records, __global const ulong *table, uint4 launch)
{
  ulong place = ((ulong) (get_global_id (2) - get_global_offset (2)) * get_global_size (1) + get_global_id (1)
                 - get_global_offset (1))
                    * get_global_size (0)
                + get_global_id (0) - get_global_offset (0);

  opcl->records = records;
  opcl->table = table + launch.z * (OPCL_OBJECTS + OPCL_N_OBJECTS * OPCL_OBJECT_WORDS);
  opcl->launch = launch;
  opcl->item = (uint4) (get_global_id (0), get_global_id (1), get_global_id (2), place < ~1U ? (uint) place : ~1U);
  opcl->local_id = (get_local_id (2) * get_local_size (1) + get_local_id (1)) * get_local_size (0) + get_local_id (0);
  opcl->group_size = get_local_size (0) * get_local_size (1) * get_local_size (2);
  opcl->strays = 0;
#if OPCL_N_KEPT
  opcl->next_kept = 0;
  for (uint i = 0; i < OPCL_N_KEPT; i++)
    opcl->kept[i].space = ~0U;
#endif
}
