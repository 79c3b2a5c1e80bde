#include "opcl/private.h"

struct _OpclEvent
{
  GObject parent_instance;
  cl_event handle;
};

G_DEFINE_FINAL_TYPE (OpclEvent, opcl_event, G_TYPE_OBJECT)

static void
opcl_event_finalize (GObject *object)
{
  clReleaseEvent (OPCL_EVENT (object)->handle);
  G_OBJECT_CLASS (opcl_event_parent_class)->finalize (object);
}

static void
opcl_event_class_init (OpclEventClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = opcl_event_finalize;
}

static void
opcl_event_init (OpclEvent *self)
{
}

OpclEvent *
opcl_event_new_take (cl_event handle)
{
  OpclEvent *self = g_object_new (OPCL_TYPE_EVENT, NULL);

  self->handle = handle;
  return self;
}

/**
 * opcl_event_get_handle:
 * @self: an #OpclEvent
 *
 * Gives the `cl_event`, for raw OpenCL calls.
 *
 * Returns: (type gpointer) (transfer none): the handle
 */
cl_event
opcl_event_get_handle (OpclEvent *self)
{
  g_return_val_if_fail (OPCL_IS_EVENT (self), NULL);

  return self->handle;
}

gboolean
opcl_event_wait_for_handle (cl_event handle, GError **error)
{
  cl_int status = clWaitForEvents (1, &handle);
  cl_int outcome = CL_COMPLETE;

  if (status == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST)
    clGetEventInfo (handle, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof outcome, &outcome, NULL);
  return opcl_check (outcome < 0 ? outcome : status, "clWaitForEvents", error);
}

/**
 * opcl_event_wait:
 * @self: an #OpclEvent
 * @error: has the launch's own status if it failed while it ran
 *
 * Waits for the launch to end.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_event_wait (OpclEvent *self, GError **error)
{
  g_return_val_if_fail (OPCL_IS_EVENT (self), FALSE);

  return opcl_event_wait_for_handle (self->handle, error);
}

static gboolean
get_time (OpclEvent *self, cl_profiling_info id, guint64 *time, GError **error)
{
  return opcl_check (clGetEventProfilingInfo (self->handle, id, sizeof *time, time, NULL), "clGetEventProfilingInfo",
                     error);
}

/**
 * opcl_event_get_times:
 * @self: an #OpclEvent
 * @start_ns: (out): when the kernel started, in nanoseconds on the device's clock
 * @end_ns: (out): when it ended
 * @error: return location for an error
 *
 * Waits for the launch to end, and gives its times.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_event_get_times (OpclEvent *self, guint64 *start_ns, guint64 *end_ns, GError **error)
{
  return opcl_event_wait (self, error) && get_time (self, CL_PROFILING_COMMAND_START, start_ns, error)
         && get_time (self, CL_PROFILING_COMMAND_END, end_ns, error);
}
