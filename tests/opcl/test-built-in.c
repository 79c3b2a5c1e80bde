/* Only the fake driver can run a built-in kernel. */

#include "fixture.h"

static void
test_built_in_kernel_runs (Fixture *f)
{
  g_autoptr (OpclProgram) program = opcl_program_new_from_built_in_kernels (f->context, NULL, " fake.add; ", &f->error);
  assert_ok (f, program);
  g_autoptr (OpclKernel) add = opcl_kernel_new (program, "fake.add", &f->error);
  assert_ok (f, add);

  int values[][3] = { { 1, 2, 3 }, { 10, 20, 30 }, { 0 } }, sums[] = { 11, 22, 33 };
  g_autoptr (OpclBuffer) last = NULL;
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    {
      g_clear_object (&last);
      last = fixture_buffer (f, values[i], sizeof values[i]);
      assert_ok (f, opcl_kernel_set_mem_object (add, i, last, &f->error));
    }
  assert_ok (f, opcl_kernel_run (add, NULL, RANGE (3), &f->error));
  assert_buffer_holds (last, sums, sizeof sums);
}

static void
test_no_names_mean_all_kernels (Fixture *f)
{
  g_autoptr (OpclProgram) program = opcl_program_new_from_built_in_kernels (f->context, NULL, NULL, &f->error);

  assert_ok (f, program);
  g_assert_cmpuint (opcl_program_get_n_kernels (program), ==, 1);
  assert_explains (f, opcl_program_build (program, NULL, NULL, &f->error), CL_INVALID_OPERATION, "*ready to use*");
}

static void
test_unknown_name_lists_the_choices (Fixture *f)
{
  assert_explains (f, opcl_program_new_from_built_in_kernels (f->context, NULL, "fake.add;fake.ad", &f->error),
                   CL_INVALID_KERNEL_NAME, "*\"fake.ad\"*It has: fake.add.");
}

static void
test_real_driver_gives_kernels_or_a_reason (Fixture *f)
{
  g_autoptr (OpclProgram) program = opcl_program_new_from_built_in_kernels (f->context, NULL, NULL, &f->error);

  if (program != NULL)
    g_assert_cmpuint (opcl_program_get_n_kernels (program), >, 0);
  else
    assert_explains (f, program, CL_INVALID_OPERATION, "*built-in kernels*Choose another device.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  if (g_strcmp0 (argv[1], "fake") != 0)
    {
      fixture_add ("/built-in/kernels-or-a-reason", test_real_driver_gives_kernels_or_a_reason);
      return g_test_run ();
    }

  fixture_add ("/built-in/runs", test_built_in_kernel_runs);
  fixture_add ("/built-in/no-names-mean-all", test_no_names_mean_all_kernels);
  fixture_add ("/built-in/unknown-name-lists-choices", test_unknown_name_lists_the_choices);
  return g_test_run ();
}
