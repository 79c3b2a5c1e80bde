#include "engine/build/resolution.h"

#include <glib/gi18n.h>

#include "base/waiting.h"
#include "engine/assist/assistant.h"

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

/* A parameter that needs Clang. */
typedef struct
{
  const Kernel *kernel;
  guint position;
  const ResolvedParameter *resolved; /* NULL if Clang does not find it */
  int claim;                         /* its place among the claims, or -1 */
} OpenParameter;

static Parameter *
get_parameter (const OpenParameter *open)
{
  return &g_array_index (open->kernel->parameters, Parameter, open->position);
}

static GArray *
list_open (const Build *build)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (OpenParameter));
  for (guint i = 0; has_text (build->sources) && i < build->kernels->len; i++)
    for (OpenParameter open = { &g_array_index (build->kernels, Kernel, i) };
         open.position < open.kernel->parameters->len; open.position++)
      if (is_open (get_parameter (&open)))
        g_array_append_val (list, open);
  return list;
}

static const Signature *
find_signature (const SignatureList *signatures, const Kernel *kernel)
{
  for (guint i = 0; i < signatures->kernels.len; i++)
    {
      const Signature *signature = &signatures->kernels.items[i];
      if (g_str_equal (signature->name, kernel_get_source_name (kernel))
          && signature->parameters.len == kernel->parameters->len)
        return signature;
    }
  return NULL;
}

static void
claim_clear (Claim *self)
{
  g_free (self->assertions);
}

static GArray *
make_claims (GArray *list, const SignatureList *signatures, guint n_units)
{
  GArray *claims = g_array_new (FALSE, FALSE, sizeof (Claim));
  g_array_set_clear_func (claims, (GDestroyNotify) claim_clear);
  for (guint i = 0; i < list->len; i++)
    {
      OpenParameter *open = &g_array_index (list, OpenParameter, i);
      const Signature *signature = find_signature (signatures, open->kernel);
      open->resolved = signature && signature->unit < n_units ? &signature->parameters.items[open->position] : NULL;
      open->claim = open->resolved && open->resolved->type && open->resolved->assertions ? (int) claims->len : -1;
      if (open->claim < 0)
        continue;

      Claim claim = claim_make (get_parameter (open), open->resolved, signature->unit);
      g_array_append_val (claims, claim);
    }
  return claims;
}

static gboolean
is_refuted (const OpenParameter *open, const GArray *claims)
{
  return open->claim >= 0 && !g_array_index (claims, Claim, open->claim).holds;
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

static void
settle (const OpenParameter *open, const GArray *claims)
{
  Parameter *parameter = get_parameter (open);
  if (open->resolved)
    complete (parameter, open->resolved);
  if (!is_refuted (open, claims))
    return;

  const ElementType *type = g_steal_pointer (&parameter->type);
  parameter->obstacle = g_strdup_printf (
      ngettext (
          "Clang reads that as %s, of %zu byte, but the driver's compiler does not confirm it. Define the type so "
          "that it does not depend on the compiler, or declare the parameters with \"parameters=\".",
          "Clang reads that as %s, of %zu bytes, but the driver's compiler does not confirm it. Define the type so "
          "that it does not depend on the compiler, or declare the parameters with \"parameters=\".",
          type->size),
      type->name, type->size);
}

static gboolean
resolve (const TypeProbe *probe, GArray *list, gboolean *lasts, GCancellable *cancellable, GError **error)
{
  const Device *device = probe->device;
  g_autoptr (Outline) outline = outline_new (probe->sources);
  if (probe->ask_macros)
    probe->ask_macros (device, probe->sources, (const char *const *) outline->tested, TRUE, cancellable);

  for (gboolean is_first = TRUE;; is_first = FALSE)
    {
      g_autoptr (GError) failure = NULL;
      g_autoptr (SignatureList) signatures =
          assistant_find_signatures (probe->sources, (Device *) device, cancellable, &failure);
      if (g_cancellable_is_cancelled (cancellable))
        return fail_as_stopped (error);
      if (signatures == NULL)
        {
          for (guint i = 0; i < list->len; i++)
            get_parameter (&g_array_index (list, OpenParameter, i))->obstacle =
                g_strdup_printf (_ ("Only libclang can tell what that is. %s"), failure->message);
          *lasts = FALSE;
          return TRUE;
        }

      g_autoptr (GArray) claims = make_claims (list, signatures, probe->sources->n_units);
      if (!type_probe_check (probe, outline, claims, error))
        return FALSE;

      gboolean is_sound = TRUE;
      *lasts = TRUE;
      for (guint i = 0; i < list->len; i++)
        {
          const OpenParameter *open = &g_array_index (list, OpenParameter, i);
          *lasts &= !is_refuted (open, claims);
          is_sound &= *lasts && open->resolved && open->resolved->obstacle == NULL;
        }

      /* A declaration may use a driver's macro without testing it. */
      if (!is_sound && is_first && probe->ask_macros
          && probe->ask_macros (device, probe->sources, (const char *const *) outline->names, FALSE, cancellable))
        continue;
      if (g_cancellable_is_cancelled (cancellable))
        return fail_as_stopped (error);

      for (guint i = 0; i < list->len; i++)
        settle (&g_array_index (list, OpenParameter, i), claims);
      return TRUE;
    }
}

Build *
resolution_make_build (const TypeProbe *probe, gboolean is_library, const BuildReply *reply, gboolean *lasts,
                       GCancellable *cancellable, GError **error)
{
  g_autoptr (Build) build = build_new (probe->sources, probe->device, is_library, reply);
  g_autoptr (GArray) list = list_open (build);
  *lasts = TRUE;
  return list->len == 0 || resolve (probe, list, lasts, cancellable, error) ? g_steal_pointer (&build) : NULL;
}
