/* Goes before an answer, for the runs that find out how it works. */

#ifdef OPCL_COUNT_PASSES
int opcl_pass (void)
{
  printf ("@%u,%u,%u\n", (uint) get_global_id (0), (uint) get_global_id (1), (uint) get_global_id (2));
  return 0;
}
#define for(...) for (__VA_ARGS__) if (opcl_pass ()) ; else
#define while(...) while ((__VA_ARGS__) && !opcl_pass ())
#define goto if (opcl_pass ()) ; else goto
#endif

#ifdef OPCL_DROP_BARRIERS
#define barrier(...) ((void) 0)
#define work_group_barrier(...) ((void) 0)
#endif

/* The counts arrive as output, so the answer must not add to it. */
#undef printf
#define printf(...) 0
#line 1
