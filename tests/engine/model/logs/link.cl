float declared (float x);
kernel void k (global float *out) { out[0] = declared (1); }
