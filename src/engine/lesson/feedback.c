#include "engine/lesson/feedback.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/lesson/cases.h"
#include "engine/run/verdict.h"

#define MAX_ELEMENTS 8

static const char *const headlines[] = {
  [FINDING_OUT_OF_BOUNDS] = N_ ("The kernel reaches outside an array: %s"),
  [FINDING_OTHER] = N_ ("The check found an error: %s"),
  [FINDING_DATA_RACE] = N_ ("There is a data race: %s"),
  [FINDING_BARRIER_DIVERGENCE] = N_ ("The work-items do not all meet at a barrier: %s"),
  [FINDING_UNINITIALIZED] = N_ ("A value is used uninitialised: %s"),
  [FINDING_ARITHMETIC] = N_ ("A calculation has no defined result: %s"),
};

static void G_GNUC_PRINTF (2, 3) add_line (GString *text, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_string_append (text, text->len > 0 ? "\n" : "");
  g_string_append_vprintf (text, format, arguments);
  va_end (arguments);
}

/* One of each kind: the rest are mostly the same mistake. */
static void
add_findings (GString *text, const Result *result, guint *line)
{
  guint told = 1U << FINDING_MISMATCH;
  for (guint i = 0; i < result->findings->len; i++)
    {
      const Finding *finding = &g_array_index (result->findings, Finding, i);
      if (told & 1U << finding->kind)
        continue;
      told |= 1U << finding->kind;
      *line = *line > 0 ? *line : finding->place.line;
      add_line (text, _ (headlines[finding->kind]), finding->message);
      if (finding->cure)
        g_string_append_printf (text, " %s", finding->cure);
    }
}

/* The elements around @index: "a[8:16] = 1, 2, …". */
static char *
excerpt (const char *name, const Array *array, gsize index)
{
  gsize start = index < array->count ? index / MAX_ELEMENTS * MAX_ELEMENTS : 0;
  gsize end = MIN (start + MAX_ELEMENTS, array->count);
  GString *text = g_string_new (name);
  if (end - start < array->count)
    g_string_append_printf (text, "[%zu:%zu]", start, end);
  for (gsize i = start; i < end; i++)
    {
      g_autofree char *element = array_format_element (array, i);
      g_string_append_printf (text, i == start ? " = %s" : ", %s", element);
    }
  return g_string_free (text, FALSE);
}

static gboolean
is_blank (const Array *array)
{
  gsize size;
  const char *bytes = g_bytes_get_data (array->bytes, &size);
  return size == 0 || (bytes[0] == 0 && memcmp (bytes, bytes + 1, size - 1) == 0);
}

static void
add_inputs (GString *text, const Result *model, gsize index)
{
  for (guint i = 0; i < model->plan->buffers->len; i++)
    {
      const PlanBuffer *buffer = &g_array_index (model->plan->buffers, PlanBuffer, i);
      if (buffer->writable && is_blank (buffer->input))
        continue;
      g_autofree char *values = excerpt (buffer->name, buffer->input, index);
      add_line (text, _ ("Input:    %s"), values);
    }
}

static gboolean
judge_buffer (GString *text, const Result *answer, const Result *model, const PlanBuffer *planned, const Array *right)
{
  int place = plan_lookup_buffer (answer->plan, planned->name);
  const Array *data = place >= 0 ? g_array_index (answer->buffers, ResultBuffer, place).data : NULL;
  if (data == NULL || !g_str_equal (data->type->name, right->type->name) || data->type->size != right->type->size
      || data->count != right->count)
    {
      add_line (text, _ ("A buffer \"%s\" of %s was expected. Keep the kernel's parameters as the starter has them."),
                planned->name, right->type->name);
      return FALSE;
    }

  Comparison comparison;
  comparison_compute (data, right, &planned->tolerance, &comparison);
  if (comparison.passes)
    return TRUE;

  g_autofree char *sentence = verdict_describe_mismatch (planned->name, data, right, &comparison);
  g_autofree char *expected = excerpt (planned->name, right, comparison.first);
  g_autofree char *actual = excerpt (planned->name, data, comparison.first);
  add_line (text, "%s", sentence);
  add_inputs (text, model, comparison.first);
  add_line (text, _ ("Expected: %s"), expected);
  add_line (text, _ ("Yours:    %s"), actual);
  return FALSE;
}

static void
add_mismatch (GString *text, const Result *answer, const Model *model)
{
  for (guint i = 0; i < model->result->buffers->len; i++)
    {
      const PlanBuffer *planned = &g_array_index (model->result->plan->buffers, PlanBuffer, i);
      const Array *right = model_get_expected (model, i);
      if (right && !judge_buffer (text, answer, model->result, planned, right))
        return;
    }
}

static void
add_unchecked (GString *text, const Unchecked *unchecked, guint *line)
{
  *line = unchecked->place.line;
  add_line (text, "%s", _ ("An answer must be checked in full, and this one cannot be."));
  if (*line > 0)
    add_line (text, _ ("Line %u: %s"), *line, unchecked->reason);
  else
    add_line (text, "%s", unchecked->reason);
}

static void
add_faults (GString *text, const Result *answer, const Model *model, guint *line)
{
  const PlanArgument *guessed = answer->plan ? plan_find_guessed_argument (answer->plan) : NULL;
  if (guessed)
    {
      add_line (text, _ ("The lesson has no value for \"%s\". Keep the kernel's parameters as the starter has them."),
                guessed->parameter->name);
      return;
    }

  add_findings (text, answer, line);
  if (answer->buffers->len > 0)
    add_mismatch (text, answer, model);
  if (g_error_matches (answer->error, FAULT, FAULT_TIMEOUT))
    add_line (text, "%s", _ ("The kernel timed out. Look for a loop that never ends."));
  else if (answer->error && answer->plan == NULL)
    add_line (text, _ ("%s\nKeep the kernel's name and parameters as the starter has them."), answer->error->message);
  else if (answer->error && text->len == 0)
    {
      g_autofree char *failure = cases_describe_error (answer, line);
      add_line (text, "%s", failure);
    }
  else if (text->len == 0 && answer->unchecked->len > 0)
    add_unchecked (text, &g_array_index (answer->unchecked, Unchecked, 0), line);
}

gboolean
feedback_judge_case (Grade *grade, const char *settings, const Result *answer, const Model *model)
{
  if (answer->build == NULL || !answer->build->ok)
    {
      grade->message = cases_describe_error (answer, &grade->line);
      return FALSE;
    }

  g_autoptr (GString) text = g_string_new (NULL);
  add_faults (text, answer, model, &grade->line);
  if (text->len == 0)
    return TRUE;
  grade->message =
      *settings ? g_strdup_printf (_ ("It fails with %s.\n%s"), settings, text->str) : g_strdup (text->str);
  return FALSE;
}
