#include "engine/run/expressions.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/resources.h"
#include "base/waiting.h"
#include "engine-resources.h"
#include "engine/assist/assistant.h"
#include "engine/experiment/expression.h"

/* The files are handed over as unsaved text, so nothing is read from here. */
#define FOLDER "/opcl-expression"
#define KERNEL_PATH FOLDER "/expression.cl"
#define EXPRESSION_PATH FOLDER "/expression.h"
#define ELEMENT_PATH FOLDER "/element.h"

/* Few devices can compute with half. */
static Scalar
get_working_scalar (Scalar scalar)
{
  return scalar == SCALAR_HALF ? SCALAR_FLOAT : scalar;
}

static GBytes *
describe_element (const ElementType *type, gsize count)
{
  GString *text = g_string_new (NULL);
  g_string_printf (text, "#define INDEX %s\n#define SIZE %zu\n", count > G_MAXINT32 ? "long" : "int", type->size);
  if (!type->is_struct)
    g_string_append_printf (
        text, "#define VECTOR %s\n",
        element_type_get (get_working_scalar (type->components[0].scalar), type->n_components)->name);

  g_string_append (text, "#define PARTS(P)");
  for (guint i = 0; i < type->n_components; i++)
    {
      const Component *part = &type->components[i];
      g_string_append_printf (text, " P (%u, %s, %s, %zu)", i, scalar_get_name (get_working_scalar (part->scalar)),
                              scalar_get_name (part->scalar), part->offset);
    }
  return g_string_free_to_bytes (g_string_append_c (text, '\n'));
}

static void
set_number (Experiment *experiment, Field field, const char *prefix, gsize number)
{
  g_autofree char *text = g_strdup_printf ("%s%zu", prefix, number);
  experiment_set (experiment, field, text, NULL);
}

static Request *
make_request (const Job *job, const Spec *spec, const ElementType *type)
{
  const Shape *shape = &spec->shape;
  gsize count = shape_get_count (shape);
  g_autoptr (Experiment) experiment = experiment_new (KERNEL_PATH);
  set_number (experiment, step_field ("evaluate", STEP_GLOBAL), "", count);
  set_number (experiment, argument_field ("evaluate", "out"), "zeros:", count * type->size);
  set_number (experiment, argument_field ("evaluate", "width"), "", shape->sizes[shape->rank - 1]);
  set_number (experiment, argument_field ("evaluate", "height"), "",
              shape->rank > 1 ? shape->sizes[shape->rank - 2] : 1);
  set_number (experiment, argument_field ("evaluate", "count"), "", count);

  g_autoptr (GHashTable) unsaved = unsaved_new ();
  char *line = g_strconcat (spec->detail, "\n", NULL);
  g_hash_table_insert (unsaved, g_strdup (EXPRESSION_PATH), g_bytes_new_take (line, strlen (line)));
  g_hash_table_insert (unsaved, g_strdup (ELEMENT_PATH), describe_element (type, count));
  g_hash_table_insert (unsaved, g_strdup (KERNEL_PATH),
                       resources_read (engine_get_resource, "/org/opcl/run/expression.cl"));
  return request_new (GOAL_RUN, &(Context){ .unsaved = unsaved, .timeout = job->request->context->timeout },
                      experiment);
}

/* C lets too many values for a struct pass with a warning. */
static gboolean
check_diagnostic (const Spec *spec, const Diagnostic *diagnostic, GError **error)
{
  if (diagnostic->severity != SEVERITY_ERROR && !g_str_has_prefix (diagnostic->message, "excess elements"))
    return TRUE;

  guint column = g_strcmp0 (diagnostic->path, EXPRESSION_PATH) == 0 ? diagnostic->column : 0;
  return expression_refuse (spec->detail, column, diagnostic->message, error);
}

/* Without libclang, a wrong expression waits for the run. */
static gboolean
check (const Job *job, const Spec *spec, const Request *request, GError **error)
{
  g_autoptr (Sources) sources = sources_collect (request->experiment, request->context->unsaved, TRUE, NULL);
  g_autoptr (GPtrArray) problems =
      sources ? assistant_diagnose (assistant_get_shared (), sources, NULL, job->cancellable, NULL) : NULL;
  for (guint i = 0; problems && i < problems->len; i++)
    if (!check_diagnostic (spec, ((const Problem *) problems->pdata[i])->diagnostic, error))
      return FALSE;
  return !g_cancellable_is_cancelled (job->cancellable) || fail_as_stopped (error);
}

Device *
expressions_find_device (const Job *job, GError **error)
{
  if (supervisor_is_confined (job->result->device->supervisor))
    return device_ref (job->result->device);

  g_autoptr (Device) found = engine_find_device (job->engine, LOCAL_MACHINE ":cpu", job->cancellable, NULL);
  if (found == NULL)
    found =
        job->result->device->is_simulator ? engine_get_default_device (job->engine) : device_ref (job->result->device);
  if (g_cancellable_is_cancelled (job->cancellable))
    fail_as_stopped (error);
  else if (found == NULL)
    refuse (
        error,
        _ ("An expression or a reference needs a device other than the simulator. Install PoCL (the package pocl-opencl-icd on Debian and Ubuntu), or read the data from a file."));
  else
    return g_steal_pointer (&found);
  return NULL;
}

static gboolean
check_result (const Spec *spec, const Result *result, GError **error)
{
  for (guint i = 0; result->build && i < result->build->diagnostics->len; i++)
    if (!check_diagnostic (spec, result->build->diagnostics->pdata[i], error))
      return FALSE;

  if (result->error == NULL)
    return TRUE;
  if (result->error->domain != FAULT)
    return fail_as_stopped (error);
  if (result->error->code == FAULT_KILLED)
    {
      g_propagate_error (error, g_error_copy (result->error));
      return FALSE;
    }
  if (result->plan && result->error->code == FAULT_CRASH)
    return refuse (error, _ ("The expression \"%s\" crashed the driver. Look for a division by zero, or a pointer."),
                   spec->detail);
  return refuse (error, _ ("The expression \"%s\" could not be evaluated. %s"), spec->detail, result->error->message);
}

static GBytes *
evaluate (Job *job, const Spec *spec, Request *request, GError **error)
{
  g_autoptr (Device) found = job->expression_device ? NULL : expressions_find_device (job, error);
  if (found)
    job->expression_device = device_new_sibling (found, NULL);
  if (job->expression_device == NULL)
    return NULL;

  request_set_device (request, job->expression_device);
  g_autoptr (Result) result = job_perform_inner (job, job_run, request);
  return check_result (spec, result, error) ? g_bytes_ref (g_array_index (result->buffers, ResultBuffer, 0).data->bytes)
                                            : NULL;
}

Array *
expressions_evaluate (gpointer job, const Spec *spec, const ElementType *type, const ReadOptions *options,
                      GError **error)
{
  Shape shape = spec->shape;
  gsize size;
  if (!read_options_apply (options, type, &shape, &size, error))
    return NULL;

  g_autoptr (Request) request = make_request (job, spec, type);
  if (!job_may_compute (job) && !check (job, spec, request, error))
    return NULL;

  g_autoptr (GBytes) bytes =
      !job_may_compute (job) ? storage_new_zeros (size, error) : evaluate (job, spec, request, error);
  return bytes ? array_new (type, &shape, bytes) : NULL;
}
