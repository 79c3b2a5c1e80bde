// Two galaxies meet. Every body pulls on every other, so a step in time takes
// n * n pulls: much arithmetic on little data, which is what a GPU does best.
//
// Play "frame". Each run starts again from the first.
// Try a smaller "miss", spin -1, and on a GPU n=16384.

// A body is x, y, z and its mass. Softening keeps a close pull finite.
#define SOFTENING 0.01f
#define TIME_STEP 0.04f

// Even bodies form one galaxy and odd ones the other: a heavy core, and a disc
// of light stars, each at the speed of a circular orbit.
kernel void
place (global float4 *bodies, global float4 *velocities, int n, float miss, int spin)
{
  int i = get_global_id (0), star = i / 2;
  float side = i % 2 ? 1 : -1;
  float4 body = (float4) (0.9f * side, 0.5f * miss * side, 0, 1);
  float4 velocity = (float4) (-0.33f * side, 0, 0, 0);

  if (star > 0)
    {
      // The golden angle spreads them evenly, as it does a sunflower's seeds.
      float r = 0.15f + 1.3f * star / n, angle = 2.399963f * star;
      float speed = spin * r * pow (r * r + SOFTENING, -0.75f);
      body = (float4) (body.xy + r * (float2) (cos (angle), sin (angle)), 0, 0.05f / n);
      velocity.xy += speed * (float2) (-sin (angle), cos (angle));
    }
  bodies[i] = body;
  velocities[i] = velocity;
}

// All work-items need all bodies, so a group fetches them together, a tile at a
// time, into local memory. n is a multiple of GROUP.
kernel void
move (global const float4 *bodies, global float4 *next, global float4 *velocities, int n)
{
  local float4 tile[GROUP];
  int i = get_global_id (0), item = get_local_id (0);
  float4 me = bodies[i];
  float3 pull = 0;

  for (int first = 0; first < n; first += GROUP)
    {
      tile[item] = bodies[first + item];
      barrier (CLK_LOCAL_MEM_FENCE);
      for (int j = 0; j < GROUP; j++)
        {
          float3 d = tile[j].xyz - me.xyz;
          float inverse = rsqrt (d.x * d.x + d.y * d.y + d.z * d.z + SOFTENING);
          pull += d * (tile[j].w * inverse * inverse * inverse);
        }
      // Nobody may fetch the next tile while another still reads this one.
      barrier (CLK_LOCAL_MEM_FENCE);
    }

  velocities[i] += TIME_STEP * (float4) (pull, 0);
  next[i] = me + TIME_STEP * velocities[i];
}

// Each body adds a glow to the pixels around it. Glows overlap, hence atomics.
// A pixel has a counter for each galaxy.
kernel void
shine (global const float4 *bodies, global uint *light, int width, int height)
{
  int i = get_global_id (0), reach = 1 + height / 80;
  float2 at = (float2) (width, height) / 2 + bodies[i].xy * (float2) (height, -height) / 4.2f;

  for (int y = max ((int) at.y - reach, 0); y <= min ((int) at.y + reach, height - 1); y++)
    for (int x = max ((int) at.x - reach, 0); x <= min ((int) at.x + reach, width - 1); x++)
      {
        float2 d = ((float2) (x, y) + 0.5f - at) / reach;
        float glow = max (1 / (1 + 40 * dot (d, d)) - 0.025f, 0.0f);
        atomic_add (&light[2 * (y * width + x) + i % 2], (uint) (glow * (i < 2 ? 40000 : 2000)));
      }
}

kernel void
draw (global const uint *light, global uchar4 *picture)
{
  int i = get_global_id (0);
  float3 sum = (float) light[2 * i] * (float3) (1.6f, 0.8f, 0.3f)
               + (float) light[2 * i + 1] * (float3) (0.4f, 0.9f, 1.8f);
  float3 colour = 1 - exp (-sum / 1000 - (float3) (0.01f, 0.01f, 0.04f));
  picture[i] = convert_uchar4_sat_rte (255 * (float4) (colour, 1.0f));
}

// The reference: Newton's law as it is written, with no tiles.
kernel void
move_plainly (global const float4 *bodies, global float4 *next, global float4 *velocities, int n)
{
  int i = get_global_id (0);
  float3 pull = 0;
  for (int j = 0; j < n; j++)
    {
      float3 d = bodies[j].xyz - bodies[i].xyz;
      float squared = dot (d, d) + SOFTENING;
      pull += bodies[j].w / squared * d / sqrt (squared);
    }
  velocities[i].xyz += TIME_STEP * pull;
  next[i] = bodies[i] + TIME_STEP * velocities[i];
}
