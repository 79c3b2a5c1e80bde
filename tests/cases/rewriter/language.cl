// Right kernels that use as much of OpenCL C as they can. A check must find nothing, and give the plain run's values.
#include "language.h"

typedef struct { char tag; float4 at; int counts[3]; global const int *from; } Body;
typedef struct { float t; int id; bool hit; } Hit;
typedef union { int whole; uchar bytes[4]; } Word;
typedef struct { int kind; struct { short low, high; }; float big[70]; } Large;
enum Colour { RED, GREEN = 5 };

constant int table[2][3] = { { 1, 2, 3 }, { 4, 5, 6 } };
constant char *constant greeting = "unused";

int twice (int x);
inline int thrice (int x) { return 3 * x; }
int twice (int x) { return 2 * x; }
__attribute__ ((overloadable)) int size_of (int x) { return 1; }
__attribute__ ((overloadable)) int size_of (float2 x) { return 2; }
static int nothing (void) { return 7; }
int sum_of (const int values[], int n) { int s = 0; while (n--) s += *values++; return s; }
global int *later (global int *a, global int *b) { return a > b ? a : b; }
void point (global int **where, global int *at) { *where = at; }
Hit miss (void) { Hit h; h.hit = false; return h; }
void fill (Hit *h, int id) { h->t = 1.5f; h->id = id; h->hit = true; }
int optional (global int *p) { return p ? *p : -1; }

kernel void
expressions (global const int *in, global int *out)
{
  size_t i = get_global_id (0);
  int x = in[i], y, z = (y = x + 1, y * 2);
  const int n = sizeof (Body) + vec_step (float3) + GREEN + INT_MAX % 5;
  float f = x * 0.1f + M_PI_F;
  uchar small = 250;

  small += x;
  y <<= 2, y ^= z--, y %= 1 + x, y /= 2;
  z += 0.5f * f;
  z = - -z + !x + ~y + (x & 1 ? twice (x) : thrice (x)) + (x && in[i] > 2) + (x || y) + nothing ();
  z += size_of (x) + size_of ((float2) (f)) + as_int (f) % 7 + as_uchar4 (x).s0 + (INFINITY > f) + "abc"[x % 3];
  z += ({ int inner[2] = { x, y }; inner[x & 1]; }) + LARGER (x, in[15 - i]) + i[in] + optional (0);
  switch (x % 4)
    {
    case 0: z++;
    case 1: z += 2; break;
    default: goto done;
    }
  do z += table[x & 1][x % 3]; while (z % 7 == 1);
  #pragma unroll
  for (int k = 0, unused; k < 3; k++)
    if (k == 1) continue; else z += k;
  __attribute__ ((opencl_unroll_hint (2))) for (;;) break;
done:
  out[i] = z + n + small + (int) f + convert_int_rte (f) + convert_uchar_sat (f * 1000);
}

kernel void
vectors (global const int *in, global int *out)
{
  int i = get_global_id (0);
  float4 part, whole = (float4) (i), listed = { i, 1, 2, 3 };
  float3 three = (float3) ((float2) (i, 2), 3);
  int8 wide = (int8) (vload4 (0, in), vload4 (1, in + i % 8));
  float cosine, own[8];

  part.xz = whole.wy + 1;
  part.y = 2;
  float4 scaled = part * 2 + whole;
  wide.even.lo = wide.hi.odd;
  wide.s7 += wide[i % 8];
  wide[i % 4] = 9;
  wide /= (int8) (1 + i);
  wide = wide > 3 ? wide : -wide;
  vstore4 (listed, 0, own);
  vstore3 (three, 0, own + 4);
  vstore_half2 (three.xy, 0, (private half *) &own[7]);
  float sum = dot (scaled.xyz, three) + sincos (0.0f, &cosine) + cosine + (whole + listed).w + own[i % 7]
              + vload_half (1, (private half *) &own[7]) + ((float4) (1, 2, 3, 4)).z + length (cross (three, three));
  out[i] = sum + wide.s0 + wide.s2 + wide.s7 + convert_int4 (whole).x;
}

kernel void
pointers (global const int *in, global int *out)
{
  int i = get_global_id (0), own[4] = { i, 1 }, *p = own - 1, grid[2][2] = { [1] = { 3, i } };
  global int *mine;
  global const int *rows[2] = { in, in + 8 };
  Body body = { 'a', (float4) (i), { 1, 2, 3 }, in }, copy = body;
  Word word;
  Large large, other;
  Hit hit = miss ();
  int (*row)[2] = grid + 1;
  constant char *text = i & 1 ? "odd" : "even";

  point (&mine, later (out, out + i));
  if (i & 1)
    fill (&hit, i);
  word.whole = 0x01020304;
  word.bytes[1]++;
  large.kind = 1, large.low = 2, large.big[69] = 3;
  other = large;
  copy.from += 2;
  *mine = p[1] + sum_of (own, 4) + rows[i & 1][7] + copy.from[i % 14] + copy.counts[i % 3] + (*row)[1] + text[2]
          + (hit.hit ? hit.id : miss ().hit) + word.whole % 1000 + other.low + other.big[69] + (&copy)->at.y
          + *(global const int *) ((ulong) in + 4 * i) + ((global const uchar *) in)[4 * i];
}

int
add_up (local int *sums, int value)
{
  int l = get_local_id (0);

  sums[l] = value;
  for (int reach = get_local_size (0) / 2; reach; reach >>= 1)
    {
      barrier (CLK_LOCAL_MEM_FENCE);
      if (l >= reach)
        continue;
      sums[l] += sums[l + reach];
    }
  barrier (CLK_LOCAL_MEM_FENCE);
  int total = sums[0];
  barrier (CLK_LOCAL_MEM_FENCE);
  return total;
}

kernel void
called (global int *out, int value)
{
  out[get_global_id (0)] = value;
}

kernel void
barriers (global const int *in, global int *out, local uchar *flags)
{
  local int sums[8], any;
  const int l = get_local_id (0), g = get_group_id (0), total = in[l] + add_up (sums, in[get_global_id (0)]);
  int r = g == 0 && add_up (sums, 1) == 8 ? add_up (sums, l) : -1, list[2] = { l, total };

  if (g > 5)
    return;
  flags[l] = l;
  any = 0;
  barrier (CLK_LOCAL_MEM_FENCE);
  any = 1;
  switch (g)
    {
    case 0: barrier (CLK_LOCAL_MEM_FENCE); r++;
    case 1: r += flags[7 - l]; break;
    default: r = 0;
    }
  do
    {
      barrier (CLK_LOCAL_MEM_FENCE);
      if (g == 1)
        goto end;
    }
  while (add_up (sums, 1) < 8);
  r += any;
end:
  called (out, r + list[l & 1]);
}

// Neighbours write the bytes of one int, and the components of one vector.
kernel void
parts (global const int *in, global int *out)
{
  local float2 pairs[4];
  int l = get_local_id (0);

  ((local float *) pairs)[l] = l;
  barrier (CLK_LOCAL_MEM_FENCE);
  ((global uchar *) out)[get_global_id (0)] = pairs[l / 2].x + pairs[3].y;
}
