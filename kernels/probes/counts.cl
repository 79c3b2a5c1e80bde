// How often each site runs, and how many passes through loops each work-item makes.

#define opcl_count(site)                                                                                               \
  atomic_inc (opcl->records + OPCL_RECORDS_HEADER + ((site) * OPCL_EVENTS + OPCL_COUNTED) * OPCL_TALLY_WORDS)
#define opcl_count_pass(site) (opcl->passes++, opcl_count (site))
