// TODO: Give this the layout of the host's struct.
typedef struct
{
  float mass;
  float3 velocity;
  float charge;
} Particle;

kernel void
kinetic_energy (global const float *data, global float *energy, int n)
{
  int i = get_global_id (0);
  if (i >= n)
    return;

  // The host's bytes, seen through our own struct.
  global const Particle *particles = (global const Particle *) data;

  // TODO: If you change the field, still make a float3 of it here.
  float3 velocity = particles[i].velocity;
  energy[i] = 0.5f * particles[i].mass * dot (velocity, velocity);
}
