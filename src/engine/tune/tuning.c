#include "engine/tune/tuning.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/tune/validation.h"

void
tuning_free (Tuning *self)
{
  g_clear_error (&self->error);
  g_clear_pointer (&self->first, result_unref);
  g_clear_pointer (&self->space, tune_space_unref);
  g_ptr_array_unref (self->trials);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

gboolean
tuning_check_usable (const Tuning *self, GError **error)
{
  return self->best->is_start || tuning_start_is_wrong (self) || validation_has_evidence (self->first)
         || refuse (error,
                    _ ("The experiment is left as it is, since nothing shows that the fastest variant is right."));
}

GPtrArray *
tuning_rank (const Tuning *self)
{
  return tune_trials_rank (self->trials);
}

gboolean
tuning_start_is_wrong (const Tuning *self)
{
  return self->start == NULL || self->start->message;
}

double
tuning_get_beaten_ms (const Tuning *self)
{
  return tuning_start_is_wrong (self) || self->start == self->best ? 0 : self->start->time_ms;
}
