// CHAINS independent chains of multiply-adds on a VECTOR of WIDTH values of the type SCALAR, with UNROLL steps a round.
// WORDS is as many uints. The host passes 1 for floats, which the compiler cannot know: each lane counts its steps.

kernel void NAME (global uint *out, uint rounds, uint operand)
{
  const WORDS start = JOIN (LANES_, WIDTH) + (uint) (get_global_id (0) & 1);
  const SCALAR a = (SCALAR) operand;
  VECTOR x[CHAINS];
#pragma unroll
  for (int chain = 0; chain < CHAINS; chain++)
    x[chain] = JOIN (convert_, VECTOR) (start + (uint) (chain * WIDTH));

#pragma unroll 1
  for (uint round = 0; round < rounds; round++)
#pragma unroll
    for (int step = 0; step < UNROLL; step++)
#pragma unroll
      for (int chain = 0; chain < CHAINS; chain++)
#if IS_INTEGER
        // Integer steps with a fixed addend could legally be merged into one.
        x[chain] = x[chain] * a + x[(chain + 1) % CHAINS];
#else
        x[chain] = x[chain] * a + a;
#endif

  WORDS total = 0;
#pragma unroll
  for (int chain = 0; chain < CHAINS; chain++)
    total += JOIN (convert_, WORDS) (x[chain]);
  out[get_global_id (0)] = JOIN (SUM_, WIDTH) (total);
}

#undef NAME
#undef SCALAR
#undef VECTOR
#undef WORDS
#undef WIDTH
#undef CHAINS
#undef IS_INTEGER
