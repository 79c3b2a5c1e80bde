#include "engine/plan/planner.h"

#include <glib/gi18n.h>

#include "base/fault.h"

gboolean
planner_blame (Planner *self, Field field)
{
  g_free (self->blamed);
  self->blamed = field.key ? field_copy (field) : NULL;
  return FALSE;
}

gboolean
planner_read (Planner *self, Field field, char **value, GError **error)
{
  planner_blame (self, field);
  return experiment_expand (self->experiment, field, value, error);
}

Array *
planner_make_array (Planner *self, const char *text, const ElementType *type, const char *name, ReadOptions *options,
                    char **key, GError **error)
{
  g_autoptr (Spec) spec = spec_parse (text, error);
  if (spec == NULL)
    return NULL;
  if (spec->kind == SPEC_LOCAL || spec->kind == SPEC_NULL)
    {
      refuse (error, _ ("\"%s\" describes no data. Give values, or a spec such as zeros:1024."), text);
      return NULL;
    }

  options->max_size = device_get_number (self->device, "CL_DEVICE_MAX_MEM_ALLOC_SIZE");
  options->is_for_device = TRUE;
  return inputs_get (&self->inputs, spec, type, name, experiment_get_folder (self->experiment), options, key, error);
}
