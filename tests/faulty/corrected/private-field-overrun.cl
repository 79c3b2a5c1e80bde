typedef struct { int counts[3]; int total; } Tally;

kernel void
tally (global int *out)
{
  int i = get_global_id (0);
  Tally t = { { 0, 0, 0 }, 0 };
  t.counts[i % 3] = 1;
  out[i] = t.total;
}
