// Conway's Game of Life. A cell is born if it has three live neighbours, and
// survives with two or three. The board's edges wrap round.
//
// Every cell must see the same generation, so "live" reads one buffer and
// writes another, and the experiment's loop swaps the two after each pass.
//
// Play "generation". Each run starts again from the first.
// Try BORN (1 << 3 | 1 << 6) for HighLife, or SURVIVES 0x3e for mazes.

// Bit n stands for n neighbours.
#define BORN (1 << 3)
#define SURVIVES (1 << 2 | 1 << 3)

// A dead cell counts down from here, and so leaves a trail.
#define ALIVE 32

// Work-items cannot share a random generator, so each scrambles its own index.
kernel void
sow (global uchar *cells, int seed, int percent)
{
  uint i = get_global_id (0);
  uint bits = i + seed * 0x9e3779b9u;
  for (int round = 0; round < 3; round++)
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
  cells[i] = (bits >> 8) % 100 < percent ? ALIVE : 0;
}

int
count_three (global const uchar *row, int left, int x, int right)
{
  return (row[left] == ALIVE) + (row[x] == ALIVE) + (row[right] == ALIVE);
}

kernel void
live (global const uchar *cells, global uchar *next, int width, int height)
{
  int x = get_global_id (0), y = get_global_id (1);
  int left = x > 0 ? x - 1 : width - 1, right = x < width - 1 ? x + 1 : 0;
  int above = y > 0 ? y - 1 : height - 1, below = y < height - 1 ? y + 1 : 0;

  int cell = cells[y * width + x];
  int neighbours = count_three (cells + above * width, left, x, right)
                   + count_three (cells + y * width, left, x, right) - (cell == ALIVE)
                   + count_three (cells + below * width, left, x, right);

  int rule = cell == ALIVE ? SURVIVES : BORN;
  next[y * width + x] = rule >> neighbours & 1 ? ALIVE : max (cell - 1, 0);
}

// A work-item for each pixel, and a square of pixels for each cell.
kernel void
draw (global const uchar *cells, global uchar4 *picture, int width, int scale)
{
  int x = get_global_id (0), y = get_global_id (1);
  int cell = cells[y / scale * width + x / scale];

  float trail = (float) cell / ALIVE;
  float3 colour = (float3) (0.02f, 0.04f, 0.08f) + trail * trail * (float3) (0.0f, 0.36f, 0.48f);
  if (cell == ALIVE)
    colour = (float3) (0.85f, 1.0f, 0.55f);
  picture[y * width * scale + x] = convert_uchar4_sat_rte (255 * (float4) (colour, 1.0f));
}

// The reference has Conway's rule in other words: a cell lives if its block of
// nine holds three live cells, and stays as it is if the block holds four.
kernel void
live_by_blocks (global const uchar *cells, global uchar *next, int width, int height)
{
  int x = get_global_id (0), y = get_global_id (1);
  int block = 0;
  for (int i = 0; i < 9; i++)
    block += cells[(y + height - 1 + i / 3) % height * width + (x + width - 1 + i % 3) % width] / ALIVE;

  uchar cell = cells[y * width + x];
  next[y * width + x] = block == 3 || (block == 4 && cell == ALIVE) ? ALIVE : sub_sat (cell, (uchar) 1);
}
