#include "worker/compilation.h"

#include <glib/gi18n.h>

#include "base/fault.h"

static OpclProgram *
create (const Compilation *self, const BuildUnit *unit, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (unit->contents, &size);
  if (unit->form == SOURCE_TEXT)
    return opcl_program_new_from_source (self->context, size > 0 ? data : "\n", (gssize) MAX (size, 1), error);

  g_autoptr (GError) cause = NULL;
  g_autofree char *names = unit->form == SOURCE_BUILT_IN ? g_strndup (data, size) : NULL;
  OpclProgram *program = unit->form == SOURCE_BINARY
                             ? opcl_program_new_from_binary (self->context, self->device, unit->contents, &cause)
                         : unit->form == SOURCE_SPIRV
                             ? opcl_program_new_from_spirv (self->context, unit->contents, &cause)
                             : opcl_program_new_from_built_in_kernels (self->context, self->device, names, &cause);
  if (program == NULL)
    refuse (error, "%s: %s", unit->name, cause->message);
  return program;
}

static gboolean
needs_compiler (const BuildUnit *unit)
{
  return unit->form == SOURCE_TEXT || unit->form == SOURCE_SPIRV;
}

static void
add_to_log (const Compilation *self, const char *text)
{
  if (self->log->len > 0 && self->log->str[self->log->len - 1] != '\n')
    g_string_append_c (self->log, '\n');
  g_string_append (self->log, text ? text : "");
}

static gboolean
translate (const Compilation *self, const BuildUnit *unit, OpclProgram *program, gboolean whole, GError **error)
{
  /* SPIR-V has been through the preprocessor, and a driver may refuse its options. */
  const char *options = unit->form == SOURCE_TEXT ? self->options : NULL;
  gboolean ok = whole ? opcl_program_build (program, self->device, options, error)
                      : opcl_program_compile (program, self->device, options, NULL, error);
  g_autofree char *log = opcl_program_dup_log (program, self->device);
  add_to_log (self, log);
  return ok;
}

static OpclProgram *
link_all (const Compilation *self, OpclProgram *const *inputs, guint n_inputs, GError **error)
{
  g_autofree char *log = NULL;
  OpclProgramKind kind = self->request->as_library ? OPCL_PROGRAM_LIBRARY : OPCL_PROGRAM_EXECUTABLE;
  OpclProgram *program = opcl_program_link (inputs, n_inputs, self->device, kind, NULL, &log, error);
  add_to_log (self, log);
  return program;
}

static OpclProgram *
make_from_one (const Compilation *self, GError **error)
{
  const BuildUnit *unit = self->request->units.items;
  g_autoptr (OpclProgram) program = create (self, unit, error);
  if (program == NULL || (needs_compiler (unit) && !translate (self, unit, program, TRUE, error)))
    return NULL;
  if (opcl_program_get_kind (program) != OPCL_PROGRAM_EXECUTABLE)
    return link_all (self, &program, 1, error);
  return g_steal_pointer (&program);
}

static gboolean
check_linkable (const BuildUnit *unit, OpclProgram *program, GError **error)
{
  if (unit->form == SOURCE_BUILT_IN)
    return refuse (error, _ ("%s is built into the device, and cannot be linked. Name it alone."), unit->name);
  return needs_compiler (unit) || opcl_program_get_kind (program) != OPCL_PROGRAM_EXECUTABLE
         || refuse (error,
                    _ ("%s is a finished program, and cannot be linked. Run it alone, or make a library of its "
                       "sources instead."),
                    unit->name);
}

OpclProgram *
compilation_run (const Compilation *self, GError **error)
{
  gsize n_units = self->request->units.len;
  if (n_units == 1 && !self->request->as_library)
    return make_from_one (self, error);

  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GError) failure = NULL;
  for (gsize i = 0; i < n_units; i++)
    {
      const BuildUnit *unit = &self->request->units.items[i];
      g_autoptr (OpclProgram) program = create (self, unit, error);
      if (program == NULL || !check_linkable (unit, program, error))
        return NULL;

      /* One file's errors do not hide the next one's. */
      if (needs_compiler (unit))
        translate (self, unit, program, FALSE, failure ? NULL : &failure);
      g_ptr_array_add (inputs, g_steal_pointer (&program));
    }

  if (failure == NULL)
    return link_all (self, (OpclProgram *const *) inputs->pdata, inputs->len, error);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}
