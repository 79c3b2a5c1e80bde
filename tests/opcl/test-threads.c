#include "fixture.h"

/* Runs on PoCL, whose kernels see changes to host memory as they are made. */

static gpointer
run_kernel (gpointer kernel)
{
  return GINT_TO_POINTER (opcl_kernel_run (kernel, NULL, RANGE (1), NULL));
}

/* The kernel ends only after the queries have answered, so one that waits for it hangs the test. */
static void
test_queries_answer_while_a_kernel_runs (Fixture *f)
{
  static _Alignas(4096) gint flags[1024];
  g_autoptr (OpclBuffer) buffer = opcl_buffer_new_on_host (f->context, 0, sizeof flags, flags, NULL, NULL, &f->error);
  g_autoptr (OpclKernel) kernel = fixture_kernel (f, "wait_for_host");

  assert_ok (f, opcl_kernel_set_mem_object (kernel, 0, buffer, &f->error));
  GThread *thread = g_thread_new ("kernel", run_kernel, kernel);
  while (!g_atomic_int_get (&flags[0]))
    g_usleep (1000);

  g_autoptr (OpclContext) context = opcl_platform_open_context (f->platform, &f->error);
  g_autoptr (GVariant) of_context = opcl_context_query_all (context, NULL);
  g_autoptr (GVariant) of_device = opcl_device_query_all (f->device, NULL);
  g_autoptr (GArray) list = opcl_context_list_mem_objects (context);
  g_assert_cmpuint (g_variant_n_children (of_context), ==, 4);
  g_assert_cmpuint (g_variant_n_children (of_device), >, 100);
  g_assert_cmpuint (list->len, ==, 1);

  g_atomic_int_set (&flags[1], TRUE);
  g_assert_true (g_thread_join (thread));
}

static gpointer
churn (gpointer context)
{
  for (int i = 0; i < 2000; i++)
    {
      g_autoptr (OpclBuffer) buffer = opcl_buffer_new (context, 0, 16, NULL, NULL);

      opcl_mem_object_set_label (OPCL_MEM_OBJECT (buffer), "old");
      opcl_mem_object_set_label (OPCL_MEM_OBJECT (buffer), "new");
    }
  return NULL;
}

static void
test_list_is_whole_while_objects_come_and_go (Fixture *f)
{
  GThread *thread = g_thread_new ("churn", churn, f->context);

  for (int i = 0; i < 20000; i++)
    {
      g_autoptr (GArray) list = opcl_context_list_mem_objects (f->context);

      g_assert_cmpuint (list->len, <=, 1);
      if (list->len == 1)
        g_assert_true (g_strv_contains ((const char *[]){ "", "old", "new", NULL },
                                        g_array_index (list, OpclMemObjectInfo, 0).label));
    }
  g_thread_join (thread);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/opcl/threads/queries-answer-while-a-kernel-runs", test_queries_answer_while_a_kernel_runs);
  fixture_add ("/opcl/threads/list-is-whole-while-objects-come-and-go", test_list_is_whole_while_objects_come_and_go);
  return g_test_run ();
}
