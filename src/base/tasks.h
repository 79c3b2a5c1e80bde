/* Work that a main loop hands to a thread. */

#pragma once

#include <gio/gio.h>

/* Use it in place of g_task_run_in_thread(), whose thread may drop the last reference to the task's source object, and
 * so finalize a widget outside the main thread. */
void task_run_in_thread (GTask *task, GTaskThreadFunc func);

/* Completes @task with @value or, if that is NULL, with @error. The task takes ownership. */
void task_return_or_fail (GTask *task, gpointer value, GDestroyNotify free_value, GError *error);
