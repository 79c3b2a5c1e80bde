#include "engine/run/result.h"

G_DEFINE_BOXED_TYPE (Result, result, result_ref, result_unref)

const char *
finding_kind_get_name (FindingKind kind)
{
  static const char *const names[] = { "out-of-bounds", "mismatch", "other" };
  return names[kind];
}

static void
buffer_clear (gpointer data)
{
  ResultBuffer *self = data;
  g_free (self->name);
  array_unref (self->data);
}

static void
finding_clear (gpointer data)
{
  Finding *self = data;
  g_free (self->buffer);
  g_free (self->message);
}

Result *
result_new (void)
{
  Result *self = g_atomic_rc_box_new0 (Result);
  self->step_ms = g_array_new (FALSE, TRUE, sizeof (double));
  self->passes = g_array_new (FALSE, TRUE, sizeof (guint64));
  self->buffers = g_array_new (FALSE, TRUE, sizeof (ResultBuffer));
  g_array_set_clear_func (self->buffers, buffer_clear);
  self->findings = g_array_new (FALSE, TRUE, sizeof (Finding));
  g_array_set_clear_func (self->findings, finding_clear);
  self->output = g_strdup ("");
  self->notes = g_ptr_array_new_with_free_func (g_free);
  self->watched = g_ptr_array_new_with_free_func (g_free);
  return self;
}

Result *
result_ref (Result *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
result_clear (gpointer data)
{
  Result *self = data;
  g_clear_error (&self->error);
  g_clear_pointer (&self->device, device_unref);
  g_clear_pointer (&self->build, build_unref);
  g_clear_pointer (&self->plan, plan_unref);
  g_clear_pointer (&self->binary, g_bytes_unref);
  g_clear_pointer (&self->code, compiled_code_free);
  g_array_unref (self->step_ms);
  g_array_unref (self->passes);
  g_free (self->failed_group);
  g_free (self->failed_key);
  g_array_unref (self->buffers);
  g_array_unref (self->findings);
  g_free (self->output);
  g_ptr_array_unref (self->notes);
  g_ptr_array_unref (self->watched);
}

void
result_unref (Result *self)
{
  g_atomic_rc_box_release_full (self, result_clear);
}

void
result_add_finding (Result *self, FindingKind kind, const char *buffer, gint64 index, char *message)
{
  g_array_append_vals (self->findings, &(Finding){ kind, g_strdup (buffer), index, message }, 1);
}
