// A ray marcher. The scene is one function: the distance from a point to the
// nearest surface. A ray can safely go that far, and ask again, until it hits.
// Shapes melt together when their distances are blended.
//
// Play "time", and drag "melt" and "turn".
// Try another shape in scene(). This is a ring:
//   length ((float2) (length (p.xz) - 1.6f, p.y - 0.2f)) - 0.15f

#define BALLS 3
#define RADIUS 0.6f
#define FAR 16.0f

typedef struct
{
  float3 balls[BALLS];
  float melt;
} World;

// The balls circle, bob, and draw together and apart.
float3
place_ball (int i, float time)
{
  float angle = time + i * 2 * M_PI_F / BALLS, spread = 0.85f + 0.45f * cos (2 * time);
  return (float3) (spread * cos (angle), 1.0f + 0.3f * sin (angle + time), spread * sin (angle));
}

// The floor is at y = 0.
float
scene (float3 p, const World *world)
{
  float nearest = FAR;
  for (int i = 0; i < BALLS; i++)
    {
      // The smaller of two distances, less a little where they are close.
      float3 d = p - world->balls[i];
      float ball = sqrt (d.x * d.x + d.y * d.y + d.z * d.z) - RADIUS;
      float close = max (1 - fabs (ball - nearest) / world->melt, 0.0f);
      nearest = min (nearest, ball) - close * close * world->melt / 4;
    }
  return min (nearest, p.y);
}

float
march (float3 eye, float3 ray, const World *world)
{
  float depth = 0, gap = 1;
  // A ray that has arrived sits out the remaining turns. If it left the loop,
  // PoCL 7.1 would stop other rays of its work-group too early.
  for (int i = 0; i < 150; i++)
    if (gap > 0.0005f && depth < FAR)
      {
        gap = scene (eye + depth * ray, world);
        depth += gap;
      }
  return min (depth, FAR);
}

float3
shade (float3 p, float3 ray, const World *world)
{
  // The distance grows fastest straight out of the surface.
  const float2 e = (float2) (0.002f, 0);
  float3 normal = normalize (
      (float3) (scene (p + e.xyy, world), scene (p + e.yxy, world), scene (p + e.yyx, world)) - scene (p, world));

  // The closer a ray to the sun passes by something, the deeper the shadow.
  const float3 sun = (float3) (-0.48f, 0.8f, 0.36f);
  float lit = 1;
  for (float t = 0.05f; t < 3; t *= 1.3f)
    lit = min (lit, max (6 * scene (p + t * sun, world) / t, 0.0f));

  float3 paint = 0.5f + 0.45f * cos (1.1f * p.x + 0.8f * p.z + (float3) (0, 2, 4));
  if (p.y < 0.01f)
    paint = (int) (floor (p.x) + floor (p.z)) & 1 ? 0.25f : 0.55f;
  float gloss = pown (max (dot (normal, normalize (sun - ray)), 0.0f), 60);
  return paint * (0.15f + 0.1f * normal.y + lit * max (dot (normal, sun), 0.0f)) + 0.6f * lit * gloss;
}

float3
place_eye (float turn)
{
  return (float3) (4.5f * sin (radians (turn)), 2.8f, 4.5f * cos (radians (turn)));
}

// The direction from the eye through this work-item's pixel.
float3
aim (float3 eye)
{
  float3 ahead = normalize ((float3) (0, 0.8f, 0) - eye);
  float3 right = normalize (cross (ahead, (float3) (0, 1, 0)));
  float x = get_global_id (0) - get_global_size (0) / 2.0f, y = get_global_size (1) / 2.0f - get_global_id (1);
  return normalize (1.3f * get_global_size (1) * ahead + x * right + y * cross (right, ahead));
}

kernel void
render (global float *depths, global uchar4 *picture, float time, float melt, float turn)
{
  World world;
  world.melt = melt;
  for (int i = 0; i < BALLS; i++)
    world.balls[i] = place_ball (i, time);

  float3 eye = place_eye (turn), ray = aim (eye);
  float depth = march (eye, ray, &world);

  const float3 haze = (float3) (0.45f, 0.62f, 0.85f);
  float3 colour = mix (shade (eye + depth * ray, ray, &world), haze, smoothstep (4, FAR, depth));

  int i = get_global_id (1) * get_global_size (0) + get_global_id (0);
  depths[i] = depth;
  picture[i] = convert_uchar4_sat_rte (255 * (float4) (sqrt (colour), 1.0f));
}

// The reference does not march: it solves for where a ray meets a plane or a
// sphere. That holds while the balls are too far apart to melt, as at time 0.
kernel void
solve (global float *depths, float time, float turn)
{
  float3 eye = place_eye (turn), ray = aim (eye);
  float depth = ray.y < 0 ? min (-eye.y / ray.y, FAR) : FAR;
  for (int i = 0; i < BALLS; i++)
    {
      float3 to = place_ball (i, time) - eye;
      float along = dot (to, ray), inside = RADIUS * RADIUS - dot (to, to) + along * along;
      if (inside > 0)
        depth = min (depth, along - sqrt (inside));
    }
  depths[get_global_id (1) * get_global_size (0) + get_global_id (0)] = depth;
}
