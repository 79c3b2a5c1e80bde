kernel void
turn (global const float *in, global float *out)
{
  int i = get_global_id (0);
  float cosine;
  float sine = sincos (in[i], &cosine);
  out[i] = sine * cosine;
}
