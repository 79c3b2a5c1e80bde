// The start and the end of a kernel, and barriers that not all of a group reach.
//
// The rewriter has every work-item walk through all control flow that holds a barrier, switched off where it would not
// have gone. So all of them meet at each barrier, and a mix of on and off is the finding.

#if __OPENCL_C_VERSION__ >= 200 && defined CLK_IMAGE_MEM_FENCE
#define opcl_meet() barrier (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE | CLK_IMAGE_MEM_FENCE)
#else
#define opcl_meet() barrier (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

// The type of opcl_off. An optimiser that can follow its value merges the tests on both sides of a barrier, and PoCL
// then runs the wrong side.
#if OPCL_IS_CPU
typedef volatile uint opcl_mark;
#else
typedef uint opcl_mark;
#endif

#define OPCL_START                                                                                                     \
  opcl_context opcl_own;                                                                                               \
  OPCL_CONTEXT = &opcl_own;                                                                                            \
  opcl_start (opcl, opcl_records, opcl_table, opcl_launch)

#if !OPCL_ALL

#define OPCL_BEGIN(shares) OPCL_START
#define opcl_end(shares) ((void) 0)
#define opcl_return(site) ((void) 0)
#define opcl_barrier(site, is_on, flags) ((void) (flags), opcl_meet ())

#else

// The words that a group starts with. There are two sets of the first three, which polls use in turn.
enum
{
  OPCL_VOTE_OFF,
  OPCL_VOTE_ON,
  OPCL_VOTE_COPY,
  OPCL_VOTE_SET,
  OPCL_SLOT_LEFT = 2 * OPCL_VOTE_SET, // in global memory, how many of the group that has these words are still running
};

// @shares tells whether the kernel has barriers or local memory.
#define OPCL_BEGIN(shares)                                                                                             \
  OPCL_START;                                                                                                          \
  opcl_begin (opcl, opcl_shadows, opcl_group);                                                                         \
  if (shares)                                                                                                          \
  opcl_prepare_group (opcl)

OPCL_INLINE void
opcl_begin (OPCL_CONTEXT, __global uint *shadows, OPCL_GROUP uint *group)
{
  opcl->shadows = shadows;
  opcl->group = group;
  opcl->group_id = (get_group_id (2) * get_num_groups (1) + get_group_id (1)) * get_num_groups (0) + get_group_id (0);
#if OPCL_BY_SUB_GROUP
  opcl->who = get_sub_group_id ();
#else
  opcl->who = opcl->local_id;
#endif
  opcl->id_bits = 32 - clz (opcl->group_size - 1 + OPCL_HAS_COPIES);
  opcl->polls = opcl->local_epoch = opcl->global_epoch = opcl->passes = 0;
#if OPCL_HAS_COPIES
  opcl->events = opcl->n_copies = 0;
#endif
}

OPCL_INLINE void
opcl_prepare_group (OPCL_CONTEXT)
{
  uint words = opcl->table[OPCL_GROUP_WORDS];

#if !OPCL_GROUP_IS_LOCAL
  // Groups take turns at a limited number of slots.
  opcl->group += opcl->table[OPCL_GROUP_START] + opcl->group_id % opcl->table[OPCL_GROUP_SLOTS] * words;
  if (opcl->local_id == 0)
    while (atomic_cmpxchg (opcl->group + OPCL_SLOT_LEFT, 0, opcl->group_size) != 0)
      continue;
  opcl_meet ();
#endif
  for (uint i = opcl->local_id; i < words; i += opcl->group_size)
    if (i != OPCL_SLOT_LEFT)
      opcl->group[i] = 0;
  opcl_meet ();
}

OPCL_INLINE void
opcl_finish (OPCL_CONTEXT, bool shares)
{
#if OPCL_COUNTS
  atomic_add (opcl->records + OPCL_STEP_ROW (opcl->launch.z) + OPCL_STEP_PASSES, opcl->passes);
  atomic_max (opcl->records + OPCL_STEP_ROW (opcl->launch.z) + OPCL_STEP_BUSIEST, opcl->passes);
#endif
#if !OPCL_GROUP_IS_LOCAL
  if (shares)
    {
      mem_fence (CLK_GLOBAL_MEM_FENCE);
      atomic_dec (opcl->group + OPCL_SLOT_LEFT);
    }
#endif
}
#define opcl_end(shares) opcl_finish (opcl, shares)

#define opcl_votes(poll) (opcl->group + (poll) % 2 * OPCL_VOTE_SET)

// Tells whether any work-item is on. A vote is the poll's number, so that none has to be wiped, and two bits of @note.
OPCL_INLINE bool
opcl_poll (OPCL_CONTEXT, bool is_on, uint note)
{
  uint poll = ++opcl->polls;

  opcl_votes (poll)[is_on] = poll << 2 | note;
  opcl_meet ();
  return (opcl_votes (poll)[OPCL_VOTE_ON] & ~3U) == poll << 2;
}

OPCL_INLINE void
opcl_pass_barrier (OPCL_CONTEXT, uint site, bool is_on, uint flags)
{
  bool any = opcl_poll (opcl, is_on, (flags & CLK_LOCAL_MEM_FENCE ? 1 : 0) | (flags & ~CLK_LOCAL_MEM_FENCE ? 2 : 0));
  uint fences = any && !(OPCL_COUNTS && opcl->table[OPCL_IGNORES_BARRIERS]) ? opcl_votes (opcl->polls)[OPCL_VOTE_ON] : 0;
  bool is_divergent = (opcl_votes (opcl->polls)[OPCL_VOTE_OFF] & ~3U) == opcl->polls << 2;

  opcl->local_epoch += fences & 1;
  opcl->global_epoch += fences >> 1 & 1;
  if (is_on && (is_divergent || (opcl->local_epoch | opcl->global_epoch) >> (32 - OPCL_WHO_SHIFT - opcl->id_bits)))
    opcl_report (site, is_divergent ? OPCL_MISUSED : OPCL_UNCHECKED, 0, 0, 0);
}
#define opcl_barrier(site, is_on, flags) opcl_pass_barrier (opcl, site, is_on, flags)

#if OPCL_HAS_COPIES
#define opcl_return(site) (opcl->n_copies > 0 ? opcl_report (site, OPCL_MISUSED, 0, 0, 0) : (void) 0)
#else
#define opcl_return(site) ((void) 0)
#endif

#endif
