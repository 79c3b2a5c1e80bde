#include "engine/compare/labels.h"

#include <glib/gi18n.h>

typedef char *(*AspectFunc) (const Request *request, const Result *result);

static char *
name_file (const Request *request, const Result *result)
{
  const char *path = experiment_get_path (request->experiment);
  return path ? g_strdup (path) : experiment_get_source_path (request->experiment, NULL);
}

static char *
name_source (const Request *request, const Result *result)
{
  return experiment_get_source_path (request->experiment, NULL);
}

static char *
name_steps (const Request *request, const Result *result)
{
  g_auto (GStrv) steps = experiment_list_names (request->experiment, GROUP_STEP);
  return g_strjoinv (" + ", steps);
}

static char *
name_kernels (const Request *request, const Result *result)
{
  g_auto (GStrv) steps = experiment_list_names (request->experiment, GROUP_STEP);
  GString *names = g_string_new (NULL);
  for (char **step = steps; *step; step++)
    {
      const char *kernel = experiment_get (request->experiment, step_field (*step, STEP_KERNEL));
      g_string_append_printf (names, names->len ? " + %s" : "%s", kernel ? kernel : *step);
    }
  return g_string_free (names, FALSE);
}

static char *
name_device (const Request *request, const Result *result)
{
  const Device *device = result->device ? result->device : request->context->device;
  return g_strdup (device                           ? device->title
                   : request->context->device_query ? request->context->device_query
                                                    : _ ("Default device"));
}

static char *
name_row (AspectFunc aspect, const GArray *rows, const GPtrArray *requests, guint place)
{
  return aspect (requests->pdata[place], g_array_index (rows, CompareRow, place).result);
}

static gboolean
varies (AspectFunc aspect, const GArray *rows, const GPtrArray *requests)
{
  g_autofree char *first = name_row (aspect, rows, requests, 0);
  for (guint i = 1; i < rows->len; i++)
    {
      g_autofree char *name = name_row (aspect, rows, requests, i);
      if (g_strcmp0 (name, first) != 0)
        return TRUE;
    }
  return FALSE;
}

void
labels_assign (GArray *rows, const GPtrArray *requests)
{
  /* Of each pair, the second is used only where the first is the same throughout. */
  static const AspectFunc pairs[][2] = { { name_source, name_file }, { name_steps, name_kernels } };
  AspectFunc shown[G_N_ELEMENTS (pairs) + 1];
  guint n_shown = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    if (varies (pairs[i][0], rows, requests))
      shown[n_shown++] = pairs[i][0];
    else if (varies (pairs[i][1], rows, requests))
      shown[n_shown++] = pairs[i][1];
  if (n_shown == 0 || varies (name_device, rows, requests))
    shown[n_shown++] = name_device;

  for (guint i = 0; i < rows->len; i++)
    {
      GString *label = g_string_new (NULL);
      for (guint j = 0; j < n_shown; j++)
        {
          g_autofree char *name = name_row (shown[j], rows, requests, i);
          if (name && *name)
            g_string_append_printf (label, label->len ? ", %s" : "%s", name);
        }
      g_array_index (rows, CompareRow, i).label = g_string_free (label, FALSE);
    }
}
