/* Shows that a confined driver can build and launch at all. */
kernel void
trial (global int *out)
{
  out[0] = 1;
}
