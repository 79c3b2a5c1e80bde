#include "engine/run/resolution.h"

#include <glib/gi18n.h>

#include "base/waiting.h"
#include "engine/assist/assistant.h"

void
resolution_clear (Resolution *self)
{
  g_clear_pointer (&self->signatures, g_array_unref);
  g_clear_pointer (&self->failure, g_free);
}

static gboolean
is_open (const Parameter *parameter)
{
  return parameter->type == NULL && parameter->object == OBJECT_NONE;
}

static gboolean
has_text (const Sources *sources)
{
  for (guint i = 0; i < sources->n_units; i++)
    if (g_bytes_get_size (((const SourceFile *) sources->files->pdata[i])->text) > 0)
      return TRUE;
  return FALSE;
}

static gboolean
ask_once (Resolution *self, const Build *build, const Device *device, GCancellable *cancellable, GError **error)
{
  if (self->signatures || self->failure)
    return TRUE;

  g_autoptr (GError) failure = NULL;
  self->signatures = assistant_find_signatures (build->sources, (Device *) device, cancellable, &failure);
  if (failure && g_cancellable_is_cancelled (cancellable))
    return fail_as_stopped (error);
  self->failure = failure ? g_strdup (failure->message) : NULL;
  return TRUE;
}

static const ResolvedParameter *
find_resolved (const Resolution *self, const Kernel *kernel, guint position)
{
  for (guint i = 0; self->signatures && i < self->signatures->len; i++)
    {
      const Signature *signature = &g_array_index (self->signatures, Signature, i);
      if (g_str_equal (signature->name, kernel->name) && signature->parameters->len == kernel->parameters->len)
        return &g_array_index (signature->parameters, ResolvedParameter, position);
    }
  return NULL;
}

/* The user's own name for a type stays, unless it hides a pointer or an object. */
static void
complete (Parameter *parameter, const ResolvedParameter *resolved)
{
  if (*parameter->type_name == '\0' && resolved->name && *resolved->name)
    {
      g_free (parameter->name);
      parameter->name = g_strdup (resolved->name);
    }
  if (*parameter->type_name == '\0' || parameter->is_pointer != resolved->is_pointer || resolved->object != OBJECT_NONE)
    {
      g_free (parameter->type_name);
      parameter->type_name = g_strdup (resolved->type_name);
    }

  parameter->address = resolved->address;
  parameter->is_pointer = resolved->is_pointer;
  parameter->is_const = resolved->is_const || resolved->access == OBJECT_ACCESS_READ;
  parameter->object = resolved->object;
  parameter->access = resolved->access;
  parameter->obstacle = g_strdup (resolved->obstacle);
  parameter->type = g_str_equal (resolved->type_name, "void*") ? element_type_get (SCALAR_UCHAR, 1) : resolved->type;
}

gboolean
resolution_apply (Resolution *self, Build *build, const Device *device, GCancellable *cancellable, GError **error)
{
  for (guint i = 0; has_text (build->sources) && i < build->kernels->len; i++)
    {
      const Kernel *kernel = &g_array_index (build->kernels, Kernel, i);
      for (guint j = 0; j < kernel->parameters->len; j++)
        {
          Parameter *parameter = &g_array_index (kernel->parameters, Parameter, j);
          if (!is_open (parameter))
            continue;
          if (!ask_once (self, build, device, cancellable, error))
            return FALSE;

          const ResolvedParameter *resolved = find_resolved (self, kernel, j);
          if (resolved)
            complete (parameter, resolved);
          else if (self->failure)
            parameter->obstacle = g_strdup_printf (_ ("Only libclang can tell what that is. %s"), self->failure);
        }
    }
  return TRUE;
}
