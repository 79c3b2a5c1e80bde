#include "cli/result-text.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "cli/terminal.h"
#include "cli/values.h"
#include "engine/explain/hints.h"

static const Style severity_styles[] = {
  [SEVERITY_ERROR] = STYLE_ERROR,
  [SEVERITY_WARNING] = STYLE_WARNING,
  [SEVERITY_NOTE] = STYLE_DIM,
};

void
result_text_print_experiment (const Experiment *experiment, const char *path)
{
  const char *used = experiment_get_path (experiment);
  if (used && !g_str_equal (used, path))
    terminal_line (stderr, STYLE_DIM, _ ("Using the experiment %s. --no-experiment ignores it."), used);
}

void
result_text_print_diagnostics (const Result *result, gboolean with_log, FILE *stream)
{
  for (guint i = 0; result->build && i < result->build->diagnostics->len; i++)
    {
      const Diagnostic *diagnostic = result->build->diagnostics->pdata[i];
      g_autofree char *text = diagnostic_to_string (diagnostic);
      terminal_line (stream, severity_styles[diagnostic->severity], "%s", text);

      g_autofree char *hint = hints_find (diagnostic);
      if (hint)
        terminal_line (stream, STYLE_PLAIN, _ ("  hint: %s"), hint);
    }
  if (with_log)
    result_text_print_log (result, stream);
}

void
result_text_print_log (const Result *result, FILE *stream)
{
  if (result->build == NULL)
    return;

  const char *log = result->build->log;
  if (log[strspn (log, " \r\n")] == '\0')
    terminal_line (stream, STYLE_DIM, "%s", _ ("The driver's log is empty."));
  else
    terminal_print (stream, STYLE_PLAIN, "%s%s", log, g_str_has_suffix (log, "\n") ? "" : "\n");
}

static void
print_limits (const Kernel *kernel)
{
  g_autofree char *local = g_format_size_full (kernel->local_memory, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *private = g_format_size_full (kernel->private_memory, G_FORMAT_SIZE_IEC_UNITS);
  terminal_print (stdout, STYLE_PLAIN, "  ");
  terminal_line (stdout, STYLE_DIM,
                 _ ("work-group limit %zu, preferred multiple %zu, local memory %s, private memory %s"),
                 kernel->max_group_size, kernel->preferred_multiple, local, private);
}

/* Of an array, the first element stands for all. */
static gboolean
is_later_element (const char *name)
{
  for (const char *bracket = strchr (name, '['); bracket; bracket = strchr (bracket + 1, '['))
    if (bracket[1] != '0')
      return TRUE;
  return FALSE;
}

static void
print_layout (const ElementType *type)
{
  terminal_line (stdout, STYLE_PLAIN,
                 ngettext ("%s is %zu byte, with these offsets:", "%s is %zu bytes, with these offsets:", type->size),
                 type->name, type->size);
  gboolean skipping = FALSE;
  for (const Component *part = type->components; part < type->components + type->n_components; part++)
    {
      gboolean later = is_later_element (part->name);
      if (!later)
        terminal_line (stdout, STYLE_DIM, "  %6zu  %s %s", part->offset, scalar_get_name (part->scalar), part->name);
      else if (!skipping)
        terminal_line (stdout, STYLE_DIM, "  %6zu  %s %s …", part->offset, scalar_get_name (part->scalar), part->name);
      skipping = later;
    }
}

void
result_text_print_kernels (const Result *result)
{
  const Build *build = result->build;
  if (build == NULL || !build->ok || build->is_library)
    return;

  if (build->kernels->len == 0)
    terminal_line (stderr, STYLE_WARNING, _ ("%s builds, but has no kernel."),
                   ((const SourceFile *) build->sources->files->pdata[0])->name);

  for (guint i = 0; i < build->kernels->len; i++)
    {
      const Kernel *kernel = &g_array_index (build->kernels, Kernel, i);
      terminal_print (stdout, STYLE_PLAIN, "kernel ");
      terminal_print (stdout, STYLE_STRONG, "%s", kernel->name);
      terminal_print (stdout, STYLE_PLAIN, " (");
      for (guint j = 0; j < kernel->parameters->len; j++)
        {
          g_autofree char *text = parameter_to_string (&g_array_index (kernel->parameters, Parameter, j));
          terminal_print (stdout, STYLE_PLAIN, "%s%s", j > 0 ? ", " : "", text);
        }
      terminal_line (stdout, STYLE_PLAIN, ")");
      print_limits (kernel);
    }

  g_autoptr (GPtrArray) structs = build_list_structs (build);
  for (guint i = 0; i < structs->len; i++)
    print_layout (structs->pdata[i]);
}

static void
print_step (const Result *result, guint place)
{
  const PlanStep *step = &g_array_index (result->plan->steps, PlanStep, place);
  const PlanLoop *loop = plan_find_loop (result->plan, place);
  g_autofree char *global = range_to_string (&step->global);
  g_autofree char *local = step->local.dimensions > 0 ? range_to_string (&step->local) : g_strdup (_ ("auto"));
  const char *device = result->device->title;
  char time[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd (time, sizeof time, "%.3f", g_array_index (result->step_ms, double, place));

  terminal_print (stdout, STYLE_STRONG, "%s", result->step_ms->len > 1 ? step->name : step->kernel->name);
  terminal_print (stdout, STYLE_PLAIN, ": ");
  guint passes = loop ? result_count_passes (result, loop) : 1;
  if (loop == NULL)
    terminal_line (stdout, STYLE_PLAIN, _ ("%s ms on %s (global %s, local %s)"), time, device, global, local);
  else
    terminal_line (stdout, STYLE_PLAIN,
                   step->ranges_vary
                       ? ngettext ("%s ms in total for %u pass on %s (in the first: global %s, local %s)",
                                   "%s ms in total for %u passes on %s (in the first: global %s, local %s)", passes)
                       : ngettext ("%s ms in total for %u pass on %s (global %s, local %s)",
                                   "%s ms in total for %u passes on %s (global %s, local %s)", passes),
                   time, passes, device, global, local);
}

static void
print_met_expectations (const Result *result)
{
  g_autofree char *guessed = result->plan ? plan_describe_guessed_sizes (result->plan) : NULL;
  for (guint i = 0; i < result->buffers->len; i++)
    {
      const ResultBuffer *buffer = &g_array_index (result->buffers, ResultBuffer, i);
      if (buffer->expected == NULL || !buffer->comparison.passes || !result_has_only_mismatches (result))
        continue;

      terminal_print (stdout, STYLE_PLAIN, _ ("The expectation of \"%s\" is met."), buffer->name);
      if (guessed)
        terminal_print (stdout, STYLE_WARNING, " %s", guessed);
      terminal_write ("\n", 1);
    }
}

static char *
describe_type (const Array *array)
{
  g_autofree char *shape = shape_to_string (&array->shape);
  return g_strdup_printf ("%s[%s]", array->type->name, shape);
}

static void
print_summary (const ResultBuffer *buffer)
{
  const Statistics *statistics = &buffer->statistics;
  char mean[G_ASCII_DTOSTR_BUF_SIZE];

  if (buffer->data->count == 1)
    {
      g_autofree char *value = array_format_element (buffer->data, 0);
      terminal_line (stdout, STYLE_PLAIN, "%s", value);
      return;
    }

  if (statistics->n_finite > 0)
    terminal_print (stdout, STYLE_PLAIN, _ ("min %s  max %s  mean %s"), statistics->min_text, statistics->max_text,
                    g_ascii_formatd (mean, sizeof mean, "%.7g", statistics->mean));
  else
    terminal_print (stdout, STYLE_WARNING, "%s", _ ("no finite value"));
  if (statistics->n_nan > 0)
    terminal_print (stdout, STYLE_WARNING, "  %zu nan", statistics->n_nan);
  if (statistics->n_inf > 0)
    terminal_print (stdout, STYLE_WARNING, "  %zu inf", statistics->n_inf);
  terminal_write ("\n", 1);
}

static void
print_buffers (GArray *buffers)
{
  const char *const states[] = { _ ("unchanged"), _ ("changed") };
  int state_width = terminal_widen (terminal_widen (0, states[0]), states[1]);
  int name_width = 0, type_width = 0;

  for (guint i = 0; i < buffers->len; i++)
    {
      const ResultBuffer *buffer = &g_array_index (buffers, ResultBuffer, i);
      g_autofree char *type = describe_type (buffer->data);
      name_width = terminal_widen (name_width, buffer->name);
      type_width = terminal_widen (type_width, type);
    }

  for (guint i = 0; i < buffers->len; i++)
    {
      const ResultBuffer *buffer = &g_array_index (buffers, ResultBuffer, i);
      g_autofree char *type = describe_type (buffer->data);
      terminal_cell (stdout, STYLE_STRONG, buffer->name, name_width + 2);
      terminal_cell (stdout, STYLE_PLAIN, type, type_width + 2);
      terminal_cell (stdout, buffer->changed ? STYLE_PLAIN : STYLE_DIM, states[!!buffer->changed], state_width + 2);
      print_summary (buffer);
    }
}

static void
print_slice (const ResultBuffer *buffer, const ValueRange *slice)
{
  if (slice->end - slice->start == buffer->data->count)
    terminal_line (stdout, STYLE_STRONG, "\n%s:", buffer->name);
  else
    terminal_line (stdout, STYLE_STRONG, "\n%s[%zu:%zu]:", buffer->name, slice->start, slice->end);
  values_print_text (buffer->data, slice);
}

void
result_text_print_run (const Result *result, GArray *slices)
{
  g_autofree char *guesses = result->plan ? plan_describe_guesses (result->plan) : NULL;
  gboolean is_error_shown_whole = result->error && !g_error_matches (result->error, FAULT, FAULT_KERNEL);
  if (guesses && !(is_error_shown_whole && strstr (result->error->message, guesses)))
    terminal_line (stderr, STYLE_DIM, _ ("Guessed: %s"), guesses);

  if (result->output[0] != '\0')
    terminal_print (stdout, STYLE_PLAIN, "%s%s", result->output, g_str_has_suffix (result->output, "\n") ? "" : "\n");

  for (guint i = 0; i < result->step_ms->len; i++)
    print_step (result, i);
  for (guint i = 0; i < result->passes->len; i++)
    {
      guint64 passes = g_array_index (result->passes, guint64, i);
      terminal_line (stdout, STYLE_PLAIN, ngettext ("Loop %s: %u pass", "Loop %s: %u passes", passes),
                     g_array_index (result->plan->loops, PlanLoop, i).name, (guint) passes);
    }
  print_buffers (result->buffers);
  print_met_expectations (result);

  for (guint i = 0; result->buffers->len > 0 && i < slices->len; i++)
    {
      const ValueRange *slice = &g_array_index (slices, ValueRange, i);
      print_slice (&g_array_index (result->buffers, ResultBuffer, slice->buffer), slice);
    }
}
