#include "engine/result/build.h"

#include <CL/cl.h>
#include <glib/gi18n.h>

#include "engine/build-log/symbols.h"
#include "engine/explain/requirements.h"
#include "engine/source/lexer.h"
#include "engine/source/spirv.h"
#include "opcl/attributes/statuses.h"

/* Drivers tell nothing of the parameters of a kernel that came as SPIR-V. */
static void
declare_from_module (Build *self, GBytes *module)
{
  g_autoptr (GHashTable) signatures = spirv_read_signatures (module);
  for (guint i = 0; i < self->kernels->len; i++)
    {
      Kernel *kernel = &g_array_index (self->kernels, Kernel, i);
      const char *signature = g_hash_table_lookup (signatures, kernel->name);
      if (signature == NULL || kernel->parameters->len == 0
          || *g_array_index (kernel->parameters, Parameter, 0).type_name)
        continue;

      g_autofree Kernel *declared = kernel_declare (kernel, signature, NULL);
      if (declared)
        {
          kernel_clear (kernel);
          *kernel = *declared;
        }
    }
}

/* Drivers that say so by the status alone leave the log empty. */
static void
explain_bad_options (Build *self, const Device *device)
{
  g_autofree char *options = g_strjoinv (" ", self->sources->options);
  g_autofree char *message = g_strdup_printf (
      _ ("The driver does not accept the build options \"%s\". Remove or correct the one that it does not know."),
      options);
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  Diagnostic *diagnostic = diagnostic_new (SEVERITY_ERROR, NULL, 0, 0, valid);
  diagnostic->hint = requirements_explain_language (self->sources, device);
  g_ptr_array_add (self->diagnostics, diagnostic);
}

static void
explain_link (Build *self)
{
  if (strstr (self->log, "Conflicting SPIR-V versions"))
    g_ptr_array_add (
        self->diagnostics,
        diagnostic_new (SEVERITY_NOTE, NULL, 0, 0,
                        _ ("That is a fault in this version of Mesa. Update it, or include the sources in one file.")));

  symbols_explain_link (self->sources, self->log, self->is_library, self->diagnostics);
  for (guint i = 0; i < self->diagnostics->len; i++)
    if (((Diagnostic *) self->diagnostics->pdata[i])->severity == SEVERITY_ERROR)
      return;

  const char *message = _ (
      "The sources compile, but do not link, and the driver does not say why. Check that each function that is called is defined, and in only one source or library.");
  g_ptr_array_add (self->diagnostics, diagnostic_new (SEVERITY_ERROR, NULL, 0, 0, message));
}

/* A status that blames something other than the source. */
static void
explain_status (Build *self, int status)
{
  const StatusRow *row = statuses_find (status);
  g_autofree char *name = row ? g_strdup (row->name) : g_strdup_printf ("%d", status);
  g_autofree char *explanation = statuses_explain (status);
  g_autofree char *message = g_strdup_printf (_ ("The build ended with status %s. %s"), name, explanation);
  g_ptr_array_add (self->diagnostics, diagnostic_new (SEVERITY_NOTE, NULL, 0, 0, message));
}

/* The line of "void NAME", or 0. */
static guint
find_function (const SourceFile *file, const char *name)
{
  g_autoptr (Lexer) lexer = lexer_new (file->text);
  gboolean after_void = FALSE;
  for (Token token; (token = lexer_next (lexer)).kind != TOKEN_END; after_void = token_is (&token, "void"))
    if (after_void && token_is (&token, name))
      return lexer_get_line (lexer, &token);
  return 0;
}

static void
explain_renaming (Build *self, const Kernel *kernel)
{
  const char *name = kernel_get_source_name (kernel);
  const SourceFile *file = NULL;
  guint line = 0;
  for (guint i = 0; line == 0 && i < self->sources->files->len; i++)
    {
      file = self->sources->files->pdata[i];
      if (find_function (file, kernel->name) > 0)
        return;
      line = find_function (file, name);
    }

  g_autofree char *message = g_strdup_printf (
      _ ("\"%s\" is the name of a built-in function, so this driver calls the kernel \"%s\", and a host program does not find it. Rename the kernel."),
      name, kernel->name);
  g_ptr_array_add (self->diagnostics, diagnostic_new (SEVERITY_WARNING, line > 0 ? file : NULL, line, 0, message));
}

Build *
build_new (Sources *sources, const Device *device, gboolean is_library, const BuildReply *reply)
{
  int status = reply->status;
  Build *self = g_atomic_rc_box_new0 (Build);
  self->sources = sources_ref (sources);
  self->ok = status == CL_SUCCESS;
  self->is_library = is_library;
  self->log = g_utf8_make_valid (reply->log, -1);
  self->time_ms = reply->ms;
  self->compiler = g_strdup (reply->compiler);

  gboolean bad_options = status == CL_INVALID_BUILD_OPTIONS || status == CL_INVALID_COMPILER_OPTIONS;
  gboolean bad_link = status == CL_LINK_PROGRAM_FAILURE || (!self->ok && strstr (self->log, "Symbols not found: ["));
  self->diagnostics = diagnostics_parse_log (self->log, !self->ok && !bad_options && !bad_link, sources);
  if (bad_options)
    explain_bad_options (self, device);
  else if (bad_link)
    explain_link (self);
  else if (!self->ok && status != CL_BUILD_PROGRAM_FAILURE && status != CL_COMPILE_PROGRAM_FAILURE)
    explain_status (self, status);
  for (guint i = 0; i < self->diagnostics->len; i++)
    requirements_explain (self->diagnostics->pdata[i], sources, device);

  self->kernels = g_array_new (FALSE, FALSE, sizeof (Kernel));
  g_array_set_clear_func (self->kernels, (GDestroyNotify) kernel_clear);
  for (guint i = 0; i < reply->kernels.len; i++)
    {
      Kernel kernel = kernel_read (&reply->kernels.items[i]);
      g_array_append_val (self->kernels, kernel);
      if (kernel_get_source_name (&kernel) != kernel.name)
        explain_renaming (self, &kernel);
    }

  for (guint i = 0; i < sources->n_units; i++)
    {
      const SourceFile *file = sources->files->pdata[i];
      if (file->form == SOURCE_SPIRV)
        declare_from_module (self, file->data);
    }
  return self;
}

Build *
build_ref (Build *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
build_clear (gpointer data)
{
  Build *self = data;
  sources_unref (self->sources);
  g_free (self->log);
  g_free (self->compiler);
  g_ptr_array_unref (self->diagnostics);
  g_array_unref (self->kernels);
}

void
build_unref (Build *self)
{
  g_atomic_rc_box_release_full (self, build_clear);
}

const Kernel *
build_find_kernel (const Build *self, const char *name)
{
  for (guint i = 0; i < self->kernels->len; i++)
    {
      const Kernel *kernel = &g_array_index (self->kernels, Kernel, i);
      if (g_str_equal (kernel->name, name) || g_str_equal (kernel_get_source_name (kernel), name))
        return kernel;
    }
  return NULL;
}

GPtrArray *
build_list_structs (const Build *self)
{
  GPtrArray *structs = g_ptr_array_new ();
  for (guint i = 0; i < self->kernels->len; i++)
    {
      const GArray *parameters = g_array_index (self->kernels, Kernel, i).parameters;
      for (guint j = 0; j < parameters->len; j++)
        {
          const ElementType *type = g_array_index (parameters, Parameter, j).type;
          if (type && type->is_struct && !g_ptr_array_find (structs, type, NULL))
            g_ptr_array_add (structs, (gpointer) type);
        }
    }
  return structs;
}
