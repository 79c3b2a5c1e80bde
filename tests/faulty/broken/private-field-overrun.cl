// An index leaves its array but stays within the struct.
typedef struct { int counts[3]; int total; } Tally;

kernel void
tally (global int *out)
{
  int i = get_global_id (0);
  Tally t = { { 0, 0, 0 }, 0 };
  t.counts[i % 4] = 1; // fault: out-of-bounds
  out[i] = t.total;
}
