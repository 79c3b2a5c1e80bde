/* Loops give what the same algorithm gives in plain C. */

#include "base/fault.h"
#include "rig.h"

#define KERNELS                                                                                                        \
  "kernel void diffuse (global const float *current, global float *next) {"                                            \
  "  int x = get_global_id (0), y = get_global_id (1), w = get_global_size (0), i = y * w + x;"                        \
  "  bool edge = x == 0 || y == 0 || x == w - 1 || y == get_global_size (1) - 1;"                                      \
  "  next[i] = edge ? current[i] : 0.25f * (current[i - 1] + current[i + 1] + current[i - w] + current[i + w]); }"     \
  "kernel void wave (global const int *a, global const int *b, global int *best, int n, int diagonal) {"               \
  "  int y = get_global_id (0) + 1, x = diagonal + 2 - y, i = y * (n + 1) + x;"                                        \
  "  best[i] = a[y - 1] % 4 == b[x - 1] % 4 ? best[i - n - 2] + 1 : max (best[i - 1], best[i - n - 1]); }"             \
  "kernel void spread (global int *level, global int *changed, int t) {"                                               \
  "  int v = get_global_id (0), n = get_global_size (0), edges[] = { v + 1, v < 40 ? 2 * v : v };"                     \
  "  for (int e = 0; e < 2; e++)"                                                                                      \
  "    if ((v == 0 ? 1 : level[v]) == t + 1 && edges[e] > 0 && edges[e] < n && level[edges[e]] == 0)"                  \
  "      { level[edges[e]] = t + 2; *changed = 1; } }"                                                                 \
  "kernel void add (global int *x, int2 k) { x[0] = x[0] * k.x + k.y; }"

static double
input_value (const Result *result, const char *buffer, gsize index)
{
  g_assert_no_error (result->error);
  int place = plan_lookup_buffer (result->plan, buffer);
  return array_get_double (g_array_index (result->plan->buffers, PlanBuffer, place).input, index, 0);
}

static void
test_heat_diffuses_between_swapped_buffers (Rig *rig, gconstpointer unused)
{
  enum
  {
    H = 24,
    W = 40
  };
  const int counts[] = { 101, 101, 100, 0 };
  for (gsize c = 0; c < G_N_ELEMENTS (counts); c++)
    {
      g_autofree char *settings =
          g_strdup_printf ("[buffer current]\ndata=random:24x40\n[buffer next]\ndata=zeros:24x40\n"
                           "[step diffuse]\n[loop relax]\nsteps=diffuse\nswap=current;next\ncount=%d",
                           counts[c]);
      g_autoptr (Result) result = rig_run (rig, KERNELS, settings);

      float grid[H * W], next[H * W];
      for (int i = 0; i < H * W; i++)
        next[i] = grid[i] = (float) input_value (result, "current", i);
      for (int pass = 0; pass < counts[c]; pass++)
        {
          for (int y = 1; y < H - 1; y++)
            for (int i = y * W + 1; i < y * W + W - 1; i++)
              next[i] = 0.25f * (grid[i - 1] + grid[i + 1] + grid[i - W] + grid[i + W]);
          memcpy (grid, next, sizeof grid);
        }
      for (int i = 0; i < H * W; i++)
        g_assert_cmpfloat_with_epsilon (result_value (result, "current", i), grid[i], 1e-6);
    }
}

static void
test_wavefront_follows_the_index (Rig *rig, gconstpointer unused)
{
  enum
  {
    N = 50
  };
  g_autoptr (Result) result =
      rig_run (rig, KERNELS,
               "[params]\nn=50\n[step wave]\nglobal={min(t + 1, 2 * n - 1 - t)}\noffset={max(0, t + 1 - n)}\nlocal=1\n"
               "arg.a=random:{n}\narg.b=random:{n}\narg.best=zeros:{n + 1}x{n + 1}\narg.diagonal={t}\n"
               "[loop sweep]\nsteps=wave\ncount={2 * n}");

  int best[N + 1][N + 1] = { 0 };
  for (int y = 1; y <= N; y++)
    for (int x = 1; x <= N; x++)
      {
        gboolean same = (int) input_value (result, "a", y - 1) % 4 == (int) input_value (result, "b", x - 1) % 4;
        best[y][x] = same ? best[y - 1][x - 1] + 1 : MAX (best[y][x - 1], best[y - 1][x]);
        g_assert_cmpfloat (result_value (result, "best", y * (N + 1) + x), ==, best[y][x]);
      }
  g_assert_cmpint (best[N][N], >, N / 3);
}

/* The path is longer than the passes that are planned at first. */
static void
test_search_runs_until_its_flag_stays_zero (Rig *rig, gconstpointer unused)
{
  enum
  {
    N = 1200
  };
  g_autoptr (Result) result = rig_run (
      rig, KERNELS,
      "[step spread]\narg.level=zeros:1200\narg.changed=0\n[loop search]\nsteps=spread\nreset=changed\nwhile=changed");

  int level[N] = { 1 }, queue[N] = { 0 }, queued = 1;
  for (int next = 0; next < queued; next++)
    for (int e = 0, v = queue[next]; e < 2; e++)
      {
        int to = e == 0 ? v + 1 : v < 40 ? 2 * v : v;
        if (to < N && level[to] == 0)
          level[queue[queued++] = to] = level[v] + 1;
      }
  for (int v = 1; v < N; v++)
    g_assert_cmpfloat (result_value (result, "level", v), ==, level[v]);
  g_assert_cmpuint (g_array_index (result->passes, guint64, 0), ==, level[N - 1]);
}

static void
test_run_ends_after_the_step_asked_for (Rig *rig, gconstpointer unused)
{
  const char *settings = "[buffer x]\ndata=0\nexpect=515069\n"
                         "[step b]\nkernel=add\narg.k=10,{t}\n[step first]\nkernel=add\narg.k=0,0\n"
                         "[step a]\nkernel=add\narg.k=10,5\n[step last]\nkernel=add\narg.k=1,{10000 + 18}\n"
                         "[loop twice]\nsteps=a;b\ncount=2";
  const struct
  {
    const char *until;
    double x;
  } rows[] = { { "first", 0 }, { "a", 505 }, { "b", 5051 } };
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (Request) request = rig_request (KERNELS, settings);
      request->plan.until = g_strdup (rows[i].until);
      g_autoptr (Result) result = request_perform (request, rig->engine, NULL);
      g_assert_cmpfloat (result_value (result, "x", 0), ==, rows[i].x);
    }

  g_autoptr (Result) whole = rig_run (rig, KERNELS, settings);
  assert_fault (whole, FAULT_KERNEL, "*x[0] is 15069, but 515069 was expected*");
}

static void
test_bad_loops_name_their_field (Rig *rig, gconstpointer unused)
{
  const char *const rows[][3] = {
    { "[loop l]\nsteps=nope\ncount=1", "steps", "*\"nope\", which does not exist*" },
    { "[loop l]\nsteps=add;add\ncount=1", "steps", "*named twice*" },
    { "[loop l]\nsteps=add", "count", "*never end*" },
    { "[loop l]\nsteps=add\ncount=-1", "count", "*not a whole number*" },
    { "[loop l]\nsteps=add\ncount=100000001", "count", "*0 to 100000000*" },
    { "arg.k=1,{t}\n[loop l]\nsteps=add\ncount=10000001", "count", "*at most 10000000 passes*" },
    { "[loop l]\nsteps=add\ncount=1\nswap=x", "swap", "*in pairs*" },
    { "[loop l]\nsteps=add\ncount=1\nwhile=y", "while", "*no buffer \"y\"*" },
    { "arg.x=zeros:{t + 1}\n[loop l]\nsteps=add\ncount=2", "arg.x", "*Only ranges and values*" },
    { "arg.k=1,{t * 2000000000}\n[loop l]\nsteps=add\ncount=3", "arg.k", "*at t=2: *does not fit*" },
    { "global={t + 2}\nlocal=2\n[loop l]\nsteps=add\ncount=3", "local", "*at t=1: *not a multiple*" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *settings = g_strconcat ("[step add]\n", rows[i][0], NULL);
      g_autoptr (Result) result = rig_run (rig, KERNELS, settings);
      assert_fault (result, FAULT_REQUEST, rows[i][2]);
      g_autofree char *failed_key = field_spell_key (*result->failed_field);
      g_assert_cmpstr (failed_key, ==, rows[i][1]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  rig_add ("/loops/heat", test_heat_diffuses_between_swapped_buffers);
  rig_add ("/loops/wavefront", test_wavefront_follows_the_index);
  rig_add ("/loops/search", test_search_runs_until_its_flag_stays_zero);
  rig_add ("/loops/until", test_run_ends_after_the_step_asked_for);
  rig_add ("/loops/bad", test_bad_loops_name_their_field);
  return g_test_run ();
}
