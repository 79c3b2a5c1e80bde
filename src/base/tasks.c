#include "base/tasks.h"

static void
release_in_main_loop (gpointer source)
{
  if (g_main_context_is_owner (g_main_context_default ()))
    g_object_unref (source);
  else
    g_timeout_add_once (0, g_object_unref, source);
}

/* A task drops its own reference to the source before its keyed data. */
void
task_run_in_thread (GTask *task, GTaskThreadFunc func)
{
  gpointer source = g_task_get_source_object (task);
  if (source)
    g_object_set_data_full (G_OBJECT (task), "held-source", g_object_ref (source), release_in_main_loop);
  g_task_run_in_thread (task, func);
}

void
task_return_or_fail (GTask *task, gpointer value, GDestroyNotify free_value, GError *error)
{
  if (value)
    g_task_return_pointer (task, value, free_value);
  else
    g_task_return_error (task, error);
}
