// CHAINS independent chains of multiply-adds on a VECTOR of WIDTH values of the type SCALAR, with UNROLL steps a round.
// The host passes 1 for floats, which the compiler cannot know: each lane then counts its own steps.

kernel void NAME (global uint *out, uint rounds, uint operand)
{
  union { VECTOR whole; SCALAR lanes[WIDTH]; } parts;
  for (int lane = 0; lane < WIDTH; lane++)
    parts.lanes[lane] = (SCALAR) (uint) (lane + (get_global_id (0) & 1));

  const SCALAR a = (SCALAR) operand;
  VECTOR x[CHAINS];
#pragma unroll
  for (int chain = 0; chain < CHAINS; chain++)
    x[chain] = parts.whole + (SCALAR) (chain * WIDTH);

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

  union { WORDS whole; uint lanes[WIDTH]; } total = { (WORDS) 0 };
#pragma unroll
  for (int chain = 0; chain < CHAINS; chain++)
    total.whole += TO_WORDS (x[chain]);

  uint sum = 0;
  for (int lane = 0; lane < WIDTH; lane++)
    sum += total.lanes[lane];
  out[get_global_id (0)] = sum;
}

#undef NAME
#undef SCALAR
#undef VECTOR
#undef WORDS
#undef TO_WORDS
#undef WIDTH
#undef CHAINS
#undef IS_INTEGER
