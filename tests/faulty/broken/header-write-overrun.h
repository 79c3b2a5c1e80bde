void
put_pair (global int *to, int at, int value)
{
  to[at + 1] = value;
  to[at + 2] = -value; // fault: out-of-bounds of out
}
