#include "cli/tune-output.h"

#include <glib/gi18n.h>

#include "cli/result-json.h"
#include "cli/terminal.h"

#define SHOWN_FASTEST 10
#define SHOWN_FAILURES 3

static GPtrArray *
choose_rows (const Tuning *tuning, gboolean all)
{
  g_autoptr (GPtrArray) ranked = tuning_rank (tuning);
  GPtrArray *rows = g_ptr_array_new ();
  guint counts[TUNE_ILLEGAL + 1] = { 0 };
  for (guint i = 0; i < ranked->len; i++)
    {
      TuneTrial *trial = ranked->pdata[i];
      gboolean fits = trial->message ? counts[trial->outcome]++ < SHOWN_FAILURES : i < SHOWN_FASTEST;
      if (all || fits || trial->is_start)
        g_ptr_array_add (rows, trial);
    }
  return rows;
}

/* The heading, without @trial. */
static GStrv
make_cells (const Tuning *tuning, const TuneTrial *trial)
{
  g_autoptr (GStrvBuilder) cells = g_strv_builder_new ();
  for (guint i = 0; i < tuning->space->axes->len; i++)
    {
      const TuneAxis *axis = &g_array_index (tuning->space->axes, TuneAxis, i);
      g_strv_builder_add (cells, trial ? tune_axis_show_value (axis, trial->choices[i]) : axis->label);
    }

  g_autofree char *time = trial && !trial->message ? measurement_format_time (trial->time_ms) : NULL;

  /* A time below the best's is no gain that could be confirmed. */
  g_autofree char *factor = time && tuning->best && trial->time_ms >= tuning->best->time_ms
                                ? measurement_format_figure (trial->time_ms / tuning->best->time_ms, "×")
                                : NULL;
  g_strv_builder_add_many (cells, trial ? time ?: "" : _ ("Time"), factor ?: "", NULL);
  return g_strv_builder_end (cells);
}

static void
print_verdict (const TuneTrial *trial)
{
  const char *verdict = tune_trial_get_verdict (trial);
  terminal_print (stdout, trial->message ? STYLE_ERROR : STYLE_STRONG, "%s", verdict);
  if (trial->is_start)
    terminal_print (stdout, STYLE_DIM, *verdict ? " %s" : "%s", _ ("(start)"));
  if (trial->message)
    terminal_print (stdout, STYLE_PLAIN, ": %.*s", (int) strcspn (trial->message, "\n"), trial->message);
}

static void
print_table (const Tuning *tuning, const GPtrArray *rows)
{
  guint n_columns = tuning->space->axes->len + 2;
  g_autofree int *widths = g_new0 (int, n_columns);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  for (guint row = 0; row <= rows->len; row++)
    {
      GStrv cells = make_cells (tuning, row ? rows->pdata[row - 1] : NULL);
      g_ptr_array_add (lines, cells);
      for (guint i = 0; i < n_columns; i++)
        widths[i] = terminal_widen (widths[i], cells[i]);
    }

  for (guint row = 0; row <= rows->len; row++)
    {
      for (guint i = 0; i < n_columns; i++)
        terminal_cell (stdout, row ? STYLE_PLAIN : STYLE_DIM, ((GStrv) lines->pdata[row])[i], widths[i] + 2);
      if (row)
        print_verdict (rows->pdata[row - 1]);
      terminal_write ("\n", 1);
    }
}

static void
print_winner (const Tuning *tuning)
{
  const TuneTrial *best = tuning->best;
  g_autofree char *values = tune_trial_describe (best);
  g_autofree char *time = measurement_format_time (best->time_ms);
  if (*values == '\0')
    terminal_line (stdout, STYLE_PLAIN, "%s", _ ("There was nothing to vary. Name values to try with --vary."));
  else if (tuning_start_is_wrong (tuning))
    terminal_line (stdout, STYLE_STRONG, _ ("Best: %s, at %s. The start is wrong."), values, time);
  else if (tuning_get_beaten_ms (tuning) == 0)
    terminal_line (stdout, STYLE_STRONG, _ ("Best: %s, at %s. Nothing is clearly faster than the start."), values,
                   time);
  else
    {
      g_autofree char *before = measurement_format_time (tuning_get_beaten_ms (tuning));
      terminal_line (stdout, STYLE_STRONG, _ ("Best: %s, at %s. The start took %s."), values, time, before);
    }
}

void
tune_output_print (const Tuning *tuning, gboolean all)
{
  g_autoptr (GPtrArray) rows = choose_rows (tuning, all);
  g_autofree char *time = measurement_format_time (tuning->total_ms);
  guint n_hidden = tuning->trials->len - rows->len;

  print_table (tuning, rows);
  if (n_hidden > 0)
    terminal_line (stdout, STYLE_DIM, ngettext ("--all shows %u more.", "--all shows %u more.", n_hidden), n_hidden);
  terminal_write ("\n", 1);
  terminal_line (stdout, STYLE_PLAIN,
                 ngettext ("Tried %u of %u variant in %s on %s.", "Tried %u of %u variants in %s on %s.",
                           tuning->space->n_variants),
                 tune_space_count_tried (tuning->space, tuning->trials->len), tuning->space->n_variants, time,
                 tuning->first->device->title);
  if (tuning->out_of_time)
    terminal_line (stdout, STYLE_WARNING, "%s", _ ("Time ran out before the search ended. --budget gives it more."));
  if (tuning->best)
    print_winner (tuning);
}

static json_object *
describe_trial (const TuneTrial *trial)
{
  json_object *object = json_object_new_object ();
  json_object *defines = json_ensure_object (object, "defines"), *locals = json_ensure_object (object, "locals");
  Range local = trial->local;
  for (guint i = 0; i < trial->space->axes->len; i++)
    {
      const TuneAxis *axis = &g_array_index (trial->space->axes, TuneAxis, i);
      Range sizes = { 0 };
      if (axis->kind != TUNE_AXIS_LOCAL)
        {
          json_set_text (defines, axis->name, tune_trial_get_value (trial, i));
          continue;
        }
      if (range_parse (tune_trial_get_value (trial, i), 1, &sizes, NULL) && trial->message && local.dimensions == 0)
        local = sizes;
      json_object_object_add (locals, axis->name, json_from_sizes (sizes.sizes, sizes.dimensions));
    }

  json_object_object_add (object, "local", json_from_sizes (local.sizes, local.dimensions));
  json_set_text (object, "outcome", tune_outcome_get_name (trial->outcome));
  json_set_text (object, "message", trial->message);
  json_object_object_add (object, "time_ms", trial->message ? NULL : json_from_double (trial->time_ms));
  json_object_object_add (object, "low_ms", trial->message ? NULL : json_from_double (trial->low_ms));
  json_object_object_add (object, "high_ms", trial->message ? NULL : json_from_double (trial->high_ms));
  json_object_object_add (object, "runs", json_object_new_uint64 (trial->n_runs));
  json_object_object_add (object, "start", json_object_new_boolean (trial->is_start));
  json_object_object_add (object, "finalist", json_object_new_boolean (trial->is_finalist));
  json_object_object_add (object, "tied", json_object_new_boolean (trial->is_tied));
  return object;
}

void
tune_output_add_json (json_object *document, const Tuning *tuning)
{
  if (tuning->first)
    result_json_add_build (document, tuning->first);
  json_object_object_add (document, "best", tuning->best ? describe_trial (tuning->best) : NULL);
  for (guint i = 0; i < tuning->trials->len; i++)
    json_object_array_add (json_ensure_array (document, "trials"), describe_trial (tuning->trials->pdata[i]));
  json_add_texts (document, "notes", tuning->notes);
  json_object_object_add (document, "variants", json_object_new_uint64 (tuning->space ? tuning->space->n_variants : 0));
  json_object_object_add (document, "out_of_time", json_object_new_boolean (tuning->out_of_time));
  json_object_object_add (document, "total_ms", json_from_double (tuning->total_ms));
}
