// Asynchronous copies. The group makes each one at once, element by element, so that every access is looked at. An event
// is then only a number.

#if OPCL_HAS_COPIES

#define event_t size_t

#if OPCL_ALL

// All must ask for the same copy. Its accesses then count as those of one more member of the group.
// Gives the name that the work-item had.
OPCL_INLINE uint
opcl_open_copy (OPCL_CONTEXT, uint site, bool is_on, ulong digest)
{
  uint mine = digest ^ digest >> 32, who = opcl->who;

  if (is_on)
    opcl_votes (opcl->polls + 1)[OPCL_VOTE_COPY] = mine;
  opcl_barrier (site, is_on, 0);
  if (is_on && opcl_votes (opcl->polls)[OPCL_VOTE_COPY] != mine)
    opcl_report (site, OPCL_MISUSED, 0, 1, 0);
  opcl->who = opcl->group_size;
  return who;
}

OPCL_INLINE size_t
opcl_close_copy (OPCL_CONTEXT, uint who, bool is_on, size_t event, opcl_region region, uint start, uint size,
                 bool is_target)
{
  opcl->who = who;
  if (!is_on)
    return 0;

  opcl_copy copy = { event ? (uint) event : ++opcl->events, region.object, start, start + size, is_target };
  uint place = opcl->n_copies;

  // One that goes on where the last one ended needs no entry of its own.
  if (place > 0 && opcl->copies[place - 1].event == copy.event && opcl->copies[place - 1].object == copy.object
      && opcl->copies[place - 1].end == start && opcl->copies[place - 1].is_target == is_target)
    opcl->copies[place - 1].end = copy.end;
  else if (place < OPCL_MAX_COPIES)
    opcl->copies[opcl->n_copies++] = copy;
  return copy.event;
}

OPCL_INLINE void
opcl_forget_copies (OPCL_CONTEXT, size_t event)
{
  for (uint i = opcl->n_copies; i-- > 0;)
    if (opcl->copies[i].event == event)
      opcl->copies[i] = opcl->copies[--opcl->n_copies];
}

#else

#define opcl_open_copy(opcl, site, is_on, digest) (opcl_meet (), 0)
#define opcl_close_copy(...) ((size_t) 1)
#define opcl_forget_copies(...) ((void) 0)
#define opcl_read(...) 0
#define opcl_write(...) ((void) 0)

#endif

// The two sites after @site are those of the read and the write. A stride counts elements.
#define opcl_copy_async(site, is_on, to, to_region, to_space, to_stride, from, from_region, from_space, from_stride,   \
                        count, event, lane)                                                                            \
  ({                                                                                                                   \
    long opcl_size = sizeof *to, opcl_to = (ulong) to - to_region.base, opcl_from = (ulong) from - from_region.base;   \
    ulong opcl_digest = ((((ulong) to * 8191 + (ulong) from) * 8191 + count) * 8191 + to_stride) * 8191 + from_stride; \
    uint opcl_who = opcl_open_copy (opcl, site, is_on, opcl_digest);                                                   \
    for (ulong opcl_i = opcl->local_id; is_on && opcl_i < count && opcl_goes_on (); opcl_i += opcl->group_size)        \
      {                                                                                                                \
        long opcl_source = opcl_from + opcl_i * from_stride * opcl_size;                                               \
        long opcl_target = opcl_to + opcl_i * to_stride * opcl_size;                                                   \
        __typeof__ (((void) 0, *to)) opcl_value = 0;                                                                   \
        ulong opcl_unset = 0;                                                                                          \
        if (opcl_reach (opcl, site + 1, from_region, opcl_from, opcl_source, opcl_size, opcl_size))                    \
          {                                                                                                            \
            opcl_unset = opcl_read (opcl, site + 1, from_region, from_space, opcl_source, opcl_size, lane, OPCL_READ); \
            opcl_value = from[opcl_i * from_stride];                                                                   \
          }                                                                                                            \
        if (opcl_reach (opcl, site + 2, to_region, opcl_to, opcl_target, opcl_size, opcl_size))                        \
          {                                                                                                            \
            opcl_write (opcl, site + 2, to_region, to_space, opcl_target, opcl_size, lane, OPCL_WRITE, &opcl_value,    \
                        opcl_unset);                                                                                   \
            to[opcl_i * to_stride] = opcl_value;                                                                       \
          }                                                                                                            \
      }                                                                                                                \
    bool opcl_comes = to_space == OPCL_LOCAL;                                                                          \
    opcl_close_copy (opcl, opcl_who, is_on, event, opcl_comes ? to_region : from_region,                               \
                     opcl_comes ? opcl_to : opcl_from, count * opcl_size, opcl_comes);                                 \
  })

// The site after @site is that of reading the events.
#define opcl_wait(site, is_on, count, events, region)                                                                  \
  ({                                                                                                                   \
    long opcl_first = (ulong) events - region.base;                                                                    \
    for (int opcl_i = 0; is_on && opcl_i < count && opcl_goes_on (); opcl_i++)                                         \
      if (opcl_reach (opcl, site + 1, region, 0, opcl_first + opcl_i * sizeof (size_t), sizeof (size_t), 1))           \
        opcl_forget_copies (opcl, events[opcl_i]);                                                                     \
    opcl_barrier (site, is_on, CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);                                            \
  })

#endif
