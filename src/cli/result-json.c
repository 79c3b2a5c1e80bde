#include "cli/result-json.h"

#include "cli/invocation.h"
#include "cli/terminal.h"
#include "cli/values.h"
#include "engine/explain/hints.h"

typedef struct
{
  Array *array;
  GArray *slices;
} Values;

json_object *
result_json_new (void)
{
  json_object *document = json_object_new_object ();
  json_object_object_add (document, "ok", NULL);
  json_object_object_add (document, "device", NULL);
  json_set_text (document, "log", "");
  json_ensure_array (document, "diagnostics");
  json_ensure_array (document, "kernels");
  json_ensure_array (document, "steps");
  json_set_text (document, "output", "");
  json_ensure_object (document, "buffers");
  json_ensure_array (document, "findings");
  json_ensure_array (document, "unchecked");
  json_object_object_add (document, "partial", json_object_new_boolean (FALSE));
  json_ensure_array (document, "guesses");
  json_ensure_array (document, "notes");
  json_object_object_add (document, "built", json_object_new_boolean (FALSE));
  json_object_object_add (document, "uploaded_bytes", json_object_new_uint64 (0));
  return document;
}

static void
add_diagnostic (json_object *json, const Diagnostic *diagnostic)
{
  json_set_text (json, "severity", severity_get_name (diagnostic->severity));
  if (diagnostic->file)
    json_set_text (json, "file", diagnostic->file);
  if (diagnostic->line > 0)
    json_object_object_add (json, "line", json_object_new_uint64 (diagnostic->line));
  if (diagnostic->column > 0)
    json_object_object_add (json, "column", json_object_new_uint64 (diagnostic->column));
  json_set_text (json, "message", diagnostic->message);

  g_autofree char *hint = hints_find (diagnostic);
  if (hint)
    json_set_text (json, "hint", hint);
}

static void
add_layout (json_object *json, const ElementType *type)
{
  json_set_text (json, "name", type->name);
  json_object_object_add (json, "size", json_object_new_uint64 (type->size));
  for (guint i = 0; i < type->n_components; i++)
    {
      json_object *field = json_append_object (json_ensure_array (json, "fields"));
      json_set_text (field, "name", type->components[i].name);
      json_set_text (field, "type", scalar_get_name (type->components[i].scalar));
      json_object_object_add (field, "offset", json_object_new_uint64 (type->components[i].offset));
    }
}

static void
add_kernel (json_object *json, const Kernel *kernel, const Sources *sources)
{
  json_set_text (json, "name", kernel->name);
  if (sources->n_units == 1)
    json_set_text (json, "file", ((const SourceFile *) sources->files->pdata[0])->name);
  json_object_object_add (json, "work_group_limit", json_object_new_uint64 (kernel->max_group_size));
  json_object_object_add (json, "preferred_multiple", json_object_new_uint64 (kernel->preferred_multiple));
  json_object_object_add (json, "local_memory", json_object_new_uint64 (kernel->local_memory));
  json_object_object_add (json, "private_memory", json_object_new_uint64 (kernel->private_memory));

  json_object *parameters = json_ensure_array (json, "parameters");
  for (guint i = 0; i < kernel->parameters->len; i++)
    {
      const Parameter *parameter = &g_array_index (kernel->parameters, Parameter, i);
      json_object *item = json_append_object (parameters);
      json_set_text (item, "name", parameter->name);
      json_set_text (item, "type", parameter->type_name);
      json_set_text (item, "address", address_get_name (parameter->address));
      if (parameter->type && parameter->type->is_struct)
        add_layout (json_ensure_object (item, "struct"), parameter->type);
    }
}

void
result_json_add_build (json_object *document, const Result *result)
{
  if (result->device)
    {
      json_object *device = json_ensure_object (document, "device");
      json_set_text (device, "name", result->device->name);
      json_set_text (device, "platform", result->device->platform);
      json_set_text (device, "driver", result->device->driver);
      if (result->device->machine)
        json_set_text (device, "machine", result->device->machine);
    }
  if (result->built)
    json_object_object_add (document, "built", json_object_new_boolean (TRUE));

  const Build *build = result->build;
  if (build == NULL)
    return;

  const char *earlier = json_object_get_string (json_object_object_get (document, "log"));
  g_autofree char *log = g_strconcat (earlier ? earlier : "", build->log, NULL);
  json_set_text (document, "log", log);
  json_ensure_array (document, "diagnostics");
  json_ensure_array (document, "kernels");

  for (guint i = 0; i < build->diagnostics->len; i++)
    add_diagnostic (json_append_object (json_ensure_array (document, "diagnostics")), build->diagnostics->pdata[i]);
  for (guint i = 0; i < build->kernels->len; i++)
    add_kernel (json_append_object (json_ensure_array (document, "kernels")),
                &g_array_index (build->kernels, Kernel, i), build->sources);

  if (result->code)
    {
      json_object *code = json_ensure_object (document, "code");
      json_set_text (code, "format", result->code->format);
      json_set_text (code, "text", result->code->text);
    }
}

static void
add_guess (json_object *document, const PlanStep *step, const char *name, const char *value)
{
  json_object *guess = json_append_object (json_ensure_array (document, "guesses"));
  json_set_text (guess, "step", step->name);
  json_set_text (guess, "name", name);
  json_set_text (guess, "value", value);
}

static void
add_range (json_object *document, json_object *json, const PlanStep *step, const char *name, const Range *range)
{
  json_object_object_add (json, name, json_from_sizes (range->sizes, range->dimensions));
  if (range->guessed && range->dimensions > 0)
    {
      g_autofree char *text = range_to_string (range);
      add_guess (document, step, name, text);
    }
}

static void
add_step (json_object *document, const Result *result, guint place)
{
  const PlanStep *step = &g_array_index (result->plan->steps, PlanStep, place);
  json_object *json = json_append_object (json_ensure_array (document, "steps"));

  json_set_text (json, "name", step->name);
  json_set_text (json, "kernel", step->kernel->name);
  add_range (document, json, step, "global", &step->global);
  add_range (document, json, step, "local", &step->local);
  add_range (document, json, step, "offset", &step->offset);
  if (place < result->step_ms->len)
    json_object_object_add (json, "time_ms", json_from_double (g_array_index (result->step_ms, double, place)));

  const PlanLoop *loop = plan_find_loop (result->plan, place);
  if (loop && result->passes->len > 0)
    {
      guint64 passes = result_count_passes (result, loop);
      json_set_text (json, "loop", loop->name);
      json_object_object_add (json, "passes", json_object_new_uint64 (passes));
    }

  for (guint i = 0; i < step->arguments->len; i++)
    {
      const PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, i);
      if (argument->guessed)
        add_guess (document, step, argument->parameter->name, argument->spec);
    }
}

static void
values_free (json_object *json, void *data)
{
  Values *values = data;
  array_unref (values->array);
  g_array_unref (values->slices);
  g_free (values);
}

/* As json-c objects, a value would take some 100 bytes. */
static int
write_values (json_object *json, struct printbuf *buffer, int level, int flags)
{
  const Values *values = json_object_get_userdata (json);

  invocation_drain_json (buffer);
  for (guint i = 0; i < values->slices->len; i++)
    {
      terminal_write (i == 0 ? "[" : ",", 1);
      values_print_json (values->array, &g_array_index (values->slices, ValueRange, i));
    }
  return printbuf_strappend (buffer, "]");
}

static void
add_values (json_object *json, Array *array, guint place, GArray *slices)
{
  g_autoptr (GArray) own = g_array_new (FALSE, FALSE, sizeof (ValueRange));
  for (guint i = 0; i < slices->len; i++)
    if (g_array_index (slices, ValueRange, i).buffer == place)
      g_array_append_val (own, g_array_index (slices, ValueRange, i));
  if (own->len == 0)
    return;

  Values *values = g_new (Values, 1);
  *values = (Values){ array_ref (array), g_steal_pointer (&own) };
  json_object_set_serializer (json_ensure_array (json, "values"), write_values, values, values_free);
}

static void
add_buffer (json_object *json, const ResultBuffer *buffer)
{
  const Statistics *statistics = &buffer->statistics;

  json_set_text (json, "type", buffer->data->type->name);
  json_object_object_add (json, "shape", json_from_sizes (buffer->data->shape.sizes, buffer->data->shape.rank));
  json_object_object_add (json, "changed", json_object_new_boolean (buffer->changed));
  json_object_object_add (json, "min", json_from_digits (statistics->min_text));
  json_object_object_add (json, "max", json_from_digits (statistics->max_text));
  json_object_object_add (json, "mean", json_from_double (statistics->mean));
  json_object_object_add (json, "deviation", json_from_double (statistics->deviation));
  json_object_object_add (json, "sum", json_from_digits (statistics->sum_text));
  json_object_object_add (json, "nan", json_object_new_uint64 (statistics->n_nan));
  json_object_object_add (json, "inf", json_object_new_uint64 (statistics->n_inf));
  if (buffer->expected)
    json_object_object_add (json, "as_expected", json_object_new_boolean (buffer->comparison.passes));
}

static void
add_place (json_object *json, const Place *place)
{
  if (place->file)
    {
      json_set_text (json, "file", place->file);
      json_object_object_add (json, "line", json_object_new_uint64 (place->line));
    }
  if (place->column > 0)
    json_object_object_add (json, "column", json_object_new_uint64 (place->column));
  for (guint i = 0; i < place->dimensions; i++)
    json_object_array_add (json_ensure_array (json, "work_item"), json_object_new_uint64 (place->work_item[i]));
}

static void
add_finding (json_object *json, const Finding *finding)
{
  json_set_text (json, "kind", finding_kind_get_name (finding->kind));
  if (finding->buffer)
    {
      json_set_text (json, "buffer", finding->buffer);
      json_object_object_add (json, "index", json_object_new_int64 (finding->index));
    }
  if (finding->step)
    json_set_text (json, "step", finding->step);
  if (finding->kernel)
    json_object_object_add (json, "pass", json_object_new_uint64 (finding->pass));
  if (finding->has_row)
    {
      json_object_array_add (json_ensure_array (json, "position"), json_object_new_int64 (finding->row));
      json_object_array_add (json_ensure_array (json, "position"), json_object_new_int64 (finding->column));
    }
  add_place (json, &finding->place);
  if (finding->other.file || finding->other.dimensions > 0)
    add_place (json_ensure_object (json, "other"), &finding->other);
  json_set_text (json, "message", finding->message);
  if (finding->count > 0)
    json_object_object_add (json, "count", json_object_new_uint64 (finding->count));
  if (finding->explanation)
    json_set_text (json, "explanation", finding->explanation);
  if (finding->cure)
    json_set_text (json, "cure", finding->cure);
  for (guint i = 0; finding->echoes && i < finding->echoes->len; i++)
    add_finding (json_append_object (json_ensure_array (json, "echoes")), &g_array_index (finding->echoes, Finding, i));
}

static void
add_unchecked (json_object *json, const Unchecked *unchecked)
{
  json_set_text (json, "file", unchecked->place.file);
  json_object_object_add (json, "line",
                          unchecked->place.line > 0 ? json_object_new_uint64 (unchecked->place.line) : NULL);
  json_set_text (json, "reason", unchecked->reason);
}

void
result_json_add_run (json_object *document, const Result *result, GArray *slices)
{
  json_set_text (document, "output", result->output);
  json_object_object_add (document, "uploaded_bytes", json_object_new_uint64 (result->uploaded));

  for (guint i = 0; result->plan && i < result->plan->steps->len; i++)
    add_step (document, result, i);

  for (guint i = 0; i < result->buffers->len; i++)
    {
      const ResultBuffer *buffer = &g_array_index (result->buffers, ResultBuffer, i);
      json_object *json = json_ensure_object (json_ensure_object (document, "buffers"), buffer->name);
      add_buffer (json, buffer);
      add_values (json, buffer->data, i, slices);
    }

  for (guint i = 0; i < result->findings->len; i++)
    add_finding (json_append_object (json_ensure_array (document, "findings")),
                 &g_array_index (result->findings, Finding, i));
  for (guint i = 0; i < result->unchecked->len; i++)
    add_unchecked (json_append_object (json_ensure_array (document, "unchecked")),
                   &g_array_index (result->unchecked, Unchecked, i));
  json_object_object_add (document, "partial", json_object_new_boolean (result->unchecked->len > 0));
  json_add_texts (document, "notes", result->notes);
}
