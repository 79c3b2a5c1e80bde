// The link of the last node leads out of the list.
typedef struct { int key; float weight; } Node;

kernel void
follow (global const Node *nodes, global float *out)
{
  int i = get_global_id (0);
  out[i] = nodes[i + 1].weight; // fault: out-of-bounds of nodes
}
