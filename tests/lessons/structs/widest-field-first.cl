// fails with: was expected
typedef struct
{
  float3 velocity;
  float mass;
  float charge;
} Particle;

kernel void
kinetic_energy (global const float *data, global float *energy, int n)
{
  int i = get_global_id (0);
  if (i >= n)
    return;

  global const Particle *particles = (global const Particle *) data;

  float3 velocity = particles[i].velocity;
  energy[i] = 0.5f * particles[i].mass * dot (velocity, velocity);
}
