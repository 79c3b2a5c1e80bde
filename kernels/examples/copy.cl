// Copying a buffer, three ways. Nothing is computed, so the time is all memory
// traffic, and the best rung shows what any other kernel can hope for.
//
// Try: n=268435456 on a GPU. Then the CPU, which ranks the rungs differently.

// Rung 1: each work-item copies a chunk of its own, as a CPU's thread would.
// A GPU runs neighbouring work-items in step, 32 or 64 at a time. Here they are
// a chunk apart, so each needs a memory transaction to itself.
kernel void
copy_chunks (global const uint *in, global uint *out, int n, int chunk)
{
  int start = get_global_id (0) * chunk;
  int end = min (start + chunk, n);
  for (int i = start; i < end; i++)
    out[i] = in[i];
}

// Rung 2: neighbouring work-items copy neighbouring elements, and the GPU joins
// their accesses into a few wide ones. This is called coalescing.
kernel void
copy_coalesced (global const uint *in, global uint *out, int n)
{
  int i = get_global_id (0);
  if (i < n)
    out[i] = in[i];
}

// Rung 3: memory takes hundreds of cycles to answer, and is only kept busy if
// enough bytes have been asked for at once. A uint4 asks for four times as many.
kernel void
copy_vectors (global const uint *in, global uint *out, int n)
{
  int i = get_global_id (0);

  // The casts are safe because a buffer starts at an address that suits any type.
  if (i < n / 4)
    ((global uint4 *) out)[i] = ((global const uint4 *) in)[i];

  // Up to three elements are left over at the end.
  if (i < n % 4)
    out[n - 1 - i] = in[n - 1 - i];
}
