#include "cli/compare-output.h"

#include <glib/gi18n.h>

#include "cli/result-json.h"
#include "cli/result-text.h"
#include "cli/terminal.h"

#define ERRORS_SHOWN 3

static const struct
{
  const char *word;
  Style style;
} verdicts[] = {
  [COMPARE_REFERENCE] = { N_ ("reference"), STYLE_PLAIN },
  [COMPARE_AGREES] = { N_ ("agrees"), STYLE_PLAIN },
  [COMPARE_DIFFERS] = { N_ ("differs"), STYLE_ERROR },
  [COMPARE_INCOMPARABLE] = { N_ ("cannot be compared"), STYLE_ERROR },
  [COMPARE_FAILED] = { N_ ("failed"), STYLE_ERROR },
};

static const struct
{
  const char *key, *title;
  gsize offset;
  double factor; /* for people */
  const char *format, *unit;
} measures[] = {
  { "absolute", N_ ("Largest absolute difference"), offsetof (Comparison, absolute), 1, "%.4g", "" },
  { "relative", N_ ("Largest relative difference"), offsetof (Comparison, relative), 100, "%.4g", "%" },
  { "ulp", N_ ("Largest difference in ulp"), offsetof (Comparison, ulp), 1, "%.10g", "" },
};

static const Deviation *
get_deviation (const CompareBuffer *buffer, gsize measure)
{
  return G_STRUCT_MEMBER_P (&buffer->comparison, measures[measure].offset);
}

static void
print_times (const Compare *compare)
{
  int label_width = 0, verdict_width = 0;
  for (guint i = 0; i < compare->rows->len; i++)
    {
      const CompareRow *row = &g_array_index (compare->rows, CompareRow, i);
      label_width = terminal_widen (label_width, row->label);
      verdict_width = terminal_widen (verdict_width, _ (verdicts[row->verdict].word));
    }

  for (guint i = 0; i < compare->rows->len; i++)
    {
      const CompareRow *row = &g_array_index (compare->rows, CompareRow, i);
      gboolean ran = row->verdict != COMPARE_FAILED;
      char number[G_ASCII_DTOSTR_BUF_SIZE];
      terminal_cell (stdout, STYLE_STRONG, row->label, label_width + 2);
      terminal_cell (stdout, verdicts[row->verdict].style, _ (verdicts[row->verdict].word), ran ? verdict_width : 0);
      if (ran)
        terminal_print (stdout, STYLE_PLAIN, _ (" %10s ms"), g_ascii_formatd (number, sizeof number, "%.3f", row->ms));
      if (ran && row != compare->reference && compare->reference->ms > 0)
        terminal_print (stdout, STYLE_DIM, _ ("  %s× the time"),
                        g_ascii_formatd (number, sizeof number, "%.2f", row->ms / compare->reference->ms));
      terminal_print (stdout, STYLE_PLAIN, "\n");
    }
}

static void
print_buffer (const CompareBuffer *buffer)
{
  g_autofree char *sentence = compare_buffer_describe (buffer);
  terminal_line (stdout, buffer->comparison.passes ? STYLE_PLAIN : STYLE_ERROR, "  %s: %s", buffer->buffer->name,
                 sentence);

  for (gsize i = 0; buffer->comparison.ulp.amount > 0 && i < G_N_ELEMENTS (measures); i++)
    {
      const Deviation *largest = get_deviation (buffer, i);
      g_autofree char *own = array_format_element (buffer->buffer->data, largest->index);
      g_autofree char *other = array_format_element (buffer->reference->data, largest->index);
      char amount[G_ASCII_DTOSTR_BUF_SIZE];
      g_ascii_formatd (amount, sizeof amount, measures[i].format, largest->amount * measures[i].factor);
      terminal_print (stdout, STYLE_PLAIN, "    ");
      terminal_line (stdout, STYLE_DIM, _ ("%s: %s%s, at %s[%zu]: %s against %s"), _ (measures[i].title), amount,
                     measures[i].unit, buffer->buffer->name, largest->index, own, other);
    }
}

static void
print_notes (const GPtrArray *notes)
{
  for (guint i = 0; i < notes->len; i++)
    terminal_line (stdout, STYLE_WARNING, "  %s", (const char *) notes->pdata[i]);
}

static void
print_first_errors (const Build *build)
{
  for (guint i = 0, shown = 0; build && i < build->diagnostics->len && shown < ERRORS_SHOWN; i++)
    {
      const Diagnostic *diagnostic = build->diagnostics->pdata[i];
      if (diagnostic->severity != SEVERITY_ERROR)
        continue;
      g_autofree char *text = diagnostic_to_string (diagnostic);
      terminal_line (stdout, STYLE_PLAIN, "  %s", text);
      shown++;
    }
}

static void
print_row (const CompareRow *row, gboolean log)
{
  const Result *result = row->result;
  if (!log && !result->error && row->buffers->len + row->notes->len + result->notes->len == 0)
    return;

  terminal_line (stdout, STYLE_STRONG, "\n%s", row->label);
  print_first_errors (result->build);
  if (log)
    result_text_print_log (result, stdout);
  if (result->error)
    terminal_line (stdout, STYLE_ERROR, "  %s", result->error->message);
  for (guint i = 0; i < row->buffers->len; i++)
    print_buffer (&g_array_index (row->buffers, CompareBuffer, i));
  print_notes (row->notes);
  print_notes (result->notes);
}

void
compare_output_print (const Compare *compare, gboolean log)
{
  g_autofree char *guesses = compare->reference ? plan_describe_guesses (compare->reference->result->plan) : NULL;
  if (guesses)
    terminal_line (stderr, STYLE_DIM, _ ("Guessed: %s"), guesses);
  print_times (compare);
  for (guint i = 0; i < compare->rows->len; i++)
    print_row (&g_array_index (compare->rows, CompareRow, i), log);
}

static void
add_buffer (json_object *object, const CompareBuffer *buffer)
{
  const Comparison *found = &buffer->comparison;
  g_autofree char *sentence = compare_buffer_describe (buffer);
  json_set_text (object, "name", buffer->buffer->name);
  json_set_text (object, "against", buffer->reference->name);
  json_object_object_add (object, "ok", json_object_new_boolean (found->passes));
  json_set_text (object, "message", sentence);
  if (buffer->obstacle)
    return;

  json_object_object_add (object, "count", json_object_new_uint64 (buffer->buffer->data->count));
  json_object_object_add (object, "different", json_object_new_uint64 (found->n_different));
  json_object_object_add (object, "first", found->n_different ? json_object_new_uint64 (found->first) : NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (measures); i++)
    {
      const Deviation *largest = get_deviation (buffer, i);
      json_object *measure = json_ensure_object (object, measures[i].key);
      json_object_object_add (measure, "amount", json_from_double (largest->amount));
      json_object_object_add (measure, "index", largest->amount > 0 ? json_object_new_uint64 (largest->index) : NULL);
    }
}

void
compare_output_add_json (json_object *rows, const Compare *compare)
{
  for (guint i = 0; i < compare->rows->len; i++)
    {
      const CompareRow *row = &g_array_index (compare->rows, CompareRow, i);
      json_object *object = json_append_object (rows), *buffers = json_ensure_array (object, "buffers");
      json_set_text (object, "label", row->label);
      json_set_text (object, "verdict", compare_verdict_get_name (row->verdict));
      json_object_object_add (object, "time_ms", row->verdict == COMPARE_FAILED ? NULL : json_from_double (row->ms));
      if (row->result->error)
        json_set_text (json_ensure_object (object, "error"), "message", row->result->error->message);
      json_add_texts (object, "notes", row->notes);
      json_add_texts (object, "notes", row->result->notes);
      result_json_add_build (object, row->result);
      for (guint j = 0; j < row->buffers->len; j++)
        add_buffer (json_append_object (buffers), &g_array_index (row->buffers, CompareBuffer, j));
    }
}
