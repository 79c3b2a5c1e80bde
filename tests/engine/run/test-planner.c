/* Guesses, and the checks that come before a launch. */

#include "base/fault.h"
#include "engine/experiment/expression.h"
#include "rig.h"

#define KERNELS                                                                                                        \
  "kernel void line (global const int *a, global char *b, global int *c, uchar n, float2 k) { c[get_global_id (0)]; }" \
  "kernel void plane (global const int *a, global int *b) { b[get_global_id (1)]; }"                                   \
  "kernel void volume (global int *a) { a[get_global_id (2)]; }"                                                       \
  "kernel void tiled (global int *a, local int *tile) { tile[get_local_id (0)] = a[get_global_id (1)]; }"              \
  "kernel __attribute__ ((reqd_work_group_size (48, 1, 1))) void fixed (global int *a) { a[get_global_id (0)]; }"      \
  "kernel void table (constant int *a) { a[get_global_id (0)]; }"

static Result *
plan (Rig *rig, const char *settings)
{
  g_autoptr (Request) request = rig_request (KERNELS, settings);
  request->goal = GOAL_PLAN;
  return request_perform (request, rig->engine, NULL);
}

static void
test_guesses_follow_the_kernel_and_what_was_given (Rig *rig, gconstpointer unused)
{
  const char *const rows[][2] = {
    { "[step line]", "global=1024, a=iota:1024, b=iota:1024:100, c=zeros:1024, n=255, k=1,1" },
    { "[step line]\narg.b=zeros:3x5", "global=15, a=iota:3x5, c=zeros:3x5, n=15, k=1,1" },
    { "[params]\nn=2\n[step line]\nglobal=4\noffset=6", "a=iota:10, b=iota:10:100, c=zeros:10, k=1,1" },
    { "[step plane]", "global=32,32, a=iota:32x32, b=zeros:32x32" },
    { "[step plane]\narg.a=iota:3x5", "global=5,3, b=zeros:3x5" },
    { "[step plane]\narg.a=iota:12", "global=4,3, b=zeros:3x4" },
    { "[step volume]", "global=8,8,8, a=iota:8x8x8" },
    { "[step tiled]", "global=32,32, local=8,8, a=iota:32x32, tile=local:64" },
    { "[step tiled]\nglobal=10,7", "local=5,7, a=iota:7x10, tile=local:35" },
    { "[step fixed]", "global=1056, a=iota:1056" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (Result) result = plan (rig, rows[i][0]);
      g_assert_no_error (result->error);
      g_autofree char *guesses = plan_describe_guesses (result->plan);
      g_assert_cmpstr (guesses, ==, rows[i][1]);
    }
}

static void
test_bad_launches_are_refused_with_a_fix (Rig *rig, gconstpointer unused)
{
  const char *const rows[][2] = {
    { "", "*several kernels*line, plane*" },
    { "[step line]\nglobal=1000\nlocal=64", "*Use local size 50, or global size 1024*" },
    { "[step line]\nglobal=0", "*test.opcl:2: global: *at least 1*" },
    { "[step plane]\nglobal=480x640", "*it is 640,480*" },
    { "[step plane]\nglobal=8,8\nlocal=8", "*number of dimensions*" },
    { "[step fixed]\nglobal=96\nlocal=32", "*requires the local size 48,1,1*" },
    { "[step fixed]\nglobal=100", "*Use global size 144*" },
    { "[step tiled]\narg.tile=local:1000000000", "*local memory, but this device has*" },
    { "[step tiled]\narg.tile=zeros:4", "*local:64*" },
    { "[step table]\narg.a=zeros:100000000", "*constant memory*" },
    { "[step line]\narg.k=1,2,3,4", "*\"k\": It takes one float2*" },
    { "[buffer c]\nexpect=1,2\n[step line]",
      "*Its length is 2, but the buffer's is 1024, which was guessed*zeros:2.*" },
    { "[buffer c]\nexpect=1,2\n[step line]\narg.c=zeros:1024", "*buffer's is 1024. Give one value*" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (Result) result = plan (rig, rows[i][0]);
      assert_fault (result, FAULT_REQUEST, rows[i][1]);
    }
}

static void
test_transposed_range_gets_a_warning (Rig *rig, gconstpointer unused)
{
  g_autoptr (Result) result = plan (rig, "[step plane]\narg.a=zeros:480x640\nglobal=480,640");
  g_assert_cmpuint (result->notes->len, ==, 1);
  g_assert_nonnull (strstr (result->notes->pdata[0], "640,480"));
}

static void
test_random_ranges_read_back_or_are_refused (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const char alphabet[] = "0123456789999,,,x -";
  for (int i = 0; i < 5000; i++)
    {
      char text[24] = "";
      for (int length = g_rand_int_range (random, 0, sizeof text); length-- > 0;)
        text[length] = alphabet[g_rand_int_range (random, 0, sizeof alphabet - 1)];

      Range range, again;
      g_autoptr (GError) error = NULL;
      if (!range_parse (text, 1, &range, &error))
        {
          g_assert_error (error, FAULT, FAULT_REQUEST);
          continue;
        }
      g_autofree char *written = range_to_string (&range);
      g_assert_true (range_parse (written, 1, &again, NULL));
      g_assert_cmpmem (range.sizes, sizeof range.sizes, again.sizes, sizeof again.sizes);
    }
}

static Result *
plan_unasked (Rig *rig, const char *settings)
{
  g_autoptr (Request) request = rig_request (KERNELS, settings);
  request->goal = GOAL_PLAN;
  SET_IN_CONTEXT (request, in_background, TRUE);
  return request_perform (request, rig->engine, NULL);
}

static const Array *
get_first_input (const Result *result)
{
  g_assert_no_error (result->error);
  return g_array_index (result->plan->buffers, PlanBuffer, 0).input;
}

static void
test_expression_is_evaluated_once_and_only_when_asked (Rig *rig, gconstpointer unused)
{
  const char *settings = "[step table]\narg.a=expr:4:i*i";
  g_autoptr (Result) wrong = plan_unasked (rig, "[step table]\narg.a=expr:4:i*j");
  assert_fault (wrong, FAULT_REQUEST, "*column 3*");
  g_autofree char *failed_key = field_spell_key (*wrong->failed_field);
  g_assert_cmpstr (failed_key, ==, "arg.a");

  g_autoptr (Result) unasked = plan_unasked (rig, settings);
  g_assert_cmpfloat (array_get_double (get_first_input (unasked), 3, 0), ==, 0);

  g_autoptr (Result) asked = plan (rig, settings);
  g_assert_cmpfloat (array_get_double (get_first_input (asked), 3, 0), ==, 9);

  g_autoptr (Result) again = plan (rig, settings);
  g_assert_true (get_first_input (again) == get_first_input (asked));
}

static void
test_reference_is_launched_only_when_asked (Rig *rig, gconstpointer unused)
{
  const char *settings = "[step table]\narg.a=zeros:4\n[buffer a]\nexpect=reference:table";
  g_autoptr (Result) unasked = plan_unasked (rig, settings);
  g_assert_no_error (unasked->error);
  g_assert_null (g_array_index (unasked->plan->buffers, PlanBuffer, 0).expected);

  g_autoptr (Result) asked = plan (rig, settings);
  g_assert_no_error (asked->error);
  g_assert_nonnull (g_array_index (asked->plan->buffers, PlanBuffer, 0).expected);
}

static void
test_random_words_are_read_or_refused (void)
{
  static const char *const words[] = { "rgba",     "r", "-", "float", "unorm8", ",", " ", "linear", "repeat", "pixels",
                                       "sampler:", "(", ")", "[",     "]",      "i", ";", "/",      "*",      "é" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (int i = 0; i < 20000; i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      for (int length = g_rand_int_range (random, 0, 6); length > 0; length--)
        g_string_append (text, words[g_rand_int_range (random, 0, G_N_ELEMENTS (words))]);

      ImageFormat format, again;
      if (image_format_parse (text->str, &format, NULL))
        {
          g_autofree char *written = image_format_to_string (format);
          g_assert_true (image_format_parse (written, &again, NULL));
          g_assert_cmpmem (&format, sizeof format, &again, sizeof again);
        }

      Sampler sampler;
      if (sampler_parse (text->str, &sampler, NULL))
        g_assert_cmpuint (sampler.normalized, ==, strstr (text->str, "repeat") != NULL);
      if (expression_check (text->str, NULL))
        g_assert_false (strchr (text->str, ';') || strstr (text->str, "/*")
                        || strcspn (text->str, ")") < strcspn (text->str, "("));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  rig_add ("/planner/reference-is-launched-only-when-asked", test_reference_is_launched_only_when_asked);
  rig_add ("/planner/guesses", test_guesses_follow_the_kernel_and_what_was_given);
  rig_add ("/planner/bad-launches", test_bad_launches_are_refused_with_a_fix);
  rig_add ("/planner/transposed", test_transposed_range_gets_a_warning);
  g_test_add_func ("/planner/random-ranges", test_random_ranges_read_back_or_are_refused);
  rig_add ("/planner/expression", test_expression_is_evaluated_once_and_only_when_asked);
  g_test_add_func ("/planner/random-words", test_random_words_are_read_or_refused);
  return g_test_run ();
}
