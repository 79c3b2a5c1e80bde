void
put_pair (global int *to, int at, int value)
{
  to[at] = value;
  to[at + 1] = -value;
}
