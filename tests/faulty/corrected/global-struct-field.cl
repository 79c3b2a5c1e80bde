typedef struct { int key; float weight; } Node;

kernel void
follow (global const Node *nodes, global float *out)
{
  int i = get_global_id (0);
  out[i] = nodes[(i + 1) % 16].weight;
}
