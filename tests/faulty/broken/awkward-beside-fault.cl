// A bad write follows a built-in that breaks the simulator's uninitialised check.
kernel void
turn (global const float *in, global float *out)
{
  int i = get_global_id (0);
  float cosine;
  float sine = sincos (in[i], &cosine);
  out[i + 1] = sine * cosine; // fault: out-of-bounds of out
}
