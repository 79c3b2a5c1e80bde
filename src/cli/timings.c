#include "cli/timings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/fault.h"
#include "cli/terminal.h"
#include "engine/timing/throughput.h"
#include "engine/timing/timeline.h"

struct Timings
{
  char *runs, *budget; /* @runs is empty for a bare --repeat */
  Measurement *last;   /* of the last run that was right */
};

Timings *
timings_new (Invocation *invocation)
{
  Timings *self = g_new0 (Timings, 1);
  const GOptionEntry entries[] = {
    { "repeat", 0, 0, G_OPTION_ARG_STRING, &self->runs,
      N_ ("Time the kernels until their median is stable, or N times"), "[N]" },
    { "budget", 0, 0, G_OPTION_ARG_STRING, &self->budget, N_ ("Repeat for at most so long (default 2)"),
      N_ ("SECONDS") },
    G_OPTION_ENTRY_NULL,
  };
  invocation_add_flags (invocation, entries, NULL);
  return self;
}

void
timings_free (Timings *self)
{
  g_free (self->runs);
  g_free (self->budget);
  g_clear_pointer (&self->last, measurement_unref);
  g_free (self);
}

gboolean
timings_apply (const Timings *self, Request *request, GError **error)
{
  guint64 count = 0;
  double budget = 0;
  gboolean counted = self->runs && self->runs[0] != '\0';
  if (counted && self->budget)
    return refuse (error, _ ("A count of runs leaves nothing for --budget to decide. Give one or the other."));
  if (counted && !g_ascii_string_to_unsigned (self->runs, 10, 1, REPEAT_MAX_COUNT, &count, NULL))
    return refuse (error, _ ("\"%s\" is no count of runs. Give a whole number from 1 to %d."), self->runs,
                   REPEAT_MAX_COUNT);
  if (self->budget && !(scalar_parse (SCALAR_DOUBLE, self->budget, &budget, NULL) && budget > 0 && isfinite (budget)))
    return refuse (error, _ ("\"%s\" is no budget. Give the seconds, as in --budget 0.5."), self->budget);

  request->run.repeat = (RepeatRule){ self->runs || self->budget, count, budget };
  return TRUE;
}

static void
set_number (json_object *json, const char *key, double value)
{
  json_object_object_add (json, key, json_from_double (value));
}

static void
add_spread (json_object *json, const Spread *spread)
{
  set_number (json, "median_ms", spread->median);
  set_number (json, "low_ms", spread->low);
  set_number (json, "high_ms", spread->high);
  set_number (json, "min_ms", spread->min);
  set_number (json, "lower_quartile_ms", spread->lower_quartile);
  set_number (json, "upper_quartile_ms", spread->upper_quartile);
  set_number (json, "max_ms", spread->max);
}

static void
add_throughput (json_object *json, const Throughput *rates)
{
  const struct
  {
    const char *key;
    double value;
  } figures[] = {
    { "bytes", rates->bytes },
    { "operations", rates->operations },
    { "gbps", rates->gbps },
    { "gflops", rates->gflops },
    { "intensity", rates->intensity },
    { "peak_gbps", rates->peak_gbps },
    { "peak_gflops", rates->peak_gflops },
    { "bandwidth_share", rates->bandwidth_share },
    { "compute_share", rates->compute_share },
  };
  for (guint i = 0; i < G_N_ELEMENTS (figures); i++)
    if (figures[i].value > 0)
      set_number (json, figures[i].key, figures[i].value);
}

static void
add_timeline (json_object *list, GArray *spans)
{
  for (guint i = 0; i < spans->len; i++)
    {
      const Span *span = &g_array_index (spans, Span, i);
      json_object *json = json_append_object (list);
      json_set_text (json, "kind", span_kind_get_name (span->kind));
      if (span->kind == SPAN_KERNEL)
        json_set_text (json, "name", span->label);
      set_number (json, "start_ms", span->start_ms);
      set_number (json, "time_ms", span->ms);
    }
}

static void
add_measurement (json_object *document, const Result *result, const Peaks *peaks, const Measurement *last)
{
  const Measurement *measurement = result->measurement;
  json_object *json = json_ensure_object (document, "measurement");
  json_object_object_add (json, "runs", json_object_new_uint64 (measurement->total.count));
  json_object_object_add (json, "warm_up_runs", json_object_new_uint64 (measurement->warm_up));
  json_set_text (json, "end", repeat_end_get_name (measurement->end));
  add_spread (json, &measurement->total);
  if (last)
    {
      json_set_text (json, "change", change_get_name (change_judge (&last->total, &measurement->total)));
      set_number (json, "previous_ms", last->total.median);
    }

  for (guint i = 0; i < measurement->steps->len; i++)
    {
      json_object *step = json_object_array_get_idx (json_ensure_array (document, "steps"), i);
      Throughput rates = throughput_compute (result, i, peaks);
      add_spread (json_ensure_object (step, "spread"), &g_array_index (measurement->steps, Spread, i));
      add_throughput (step, &rates);
    }
}

static void
print_spread (const Spread *spread)
{
  g_autofree char *median = measurement_format (spread);
  g_autofree char *min = measurement_format_time (spread->min);
  g_autofree char *max = measurement_format_time (spread->max);
  terminal_line (stdout, STYLE_PLAIN, _ ("%s (fastest %s, slowest %s)"), median, min, max);
}

static void
print_timeline (const Result *result, GArray *spans, const Peaks *peaks)
{
  int width = terminal_widen (0, _ ("All kernels"));
  for (guint i = 0; i < spans->len; i++)
    width = terminal_widen (width, g_array_index (spans, Span, i).label);

  terminal_write ("\n", 1);
  for (guint i = 0; i < spans->len; i++)
    {
      const Span *span = &g_array_index (spans, Span, i);
      terminal_cell (stdout, span->kind == SPAN_KERNEL ? STYLE_STRONG : STYLE_DIM, span->label, width + 2);
      if (span->kind != SPAN_KERNEL)
        {
          g_autofree char *time = measurement_format_time (span->ms);
          terminal_line (stdout, STYLE_DIM, "%s", time);
          continue;
        }

      print_spread (&g_array_index (result->measurement->steps, Spread, span->step));
      Throughput rates = throughput_compute (result, span->step, peaks);
      g_autofree char *text = throughput_describe (&rates);
      if (text)
        terminal_line (stdout, STYLE_PLAIN, "%*s%s", width + 2, "", text);
    }

  if (result->step_ms->len > 1)
    {
      terminal_cell (stdout, STYLE_STRONG, _ ("All kernels"), width + 2);
      print_spread (&result->measurement->total);
    }
}

static void
print_verdict (const Measurement *measurement, const Measurement *last)
{
  g_autofree char *end = measurement_describe_end (measurement);
  terminal_line (stdout, measurement->end == REPEAT_OUT_OF_TIME ? STYLE_WARNING : STYLE_PLAIN, "%s", end);
  if (last == NULL)
    return;

  g_autofree char *before = measurement_format (&last->total);
  g_autofree char *change = change_describe (&last->total, &measurement->total);
  terminal_line (stdout, STYLE_STRONG, _ ("Against the last run's %s: %s."), before, change);
}

/* The run found the program warm, where the user waited for its build. */
static void
charge_build (GArray *spans, double ms)
{
  g_array_index (spans, Span, 0).ms = ms;
  for (guint i = 1; i < spans->len; i++)
    g_array_index (spans, Span, i).start_ms += ms;
}

void
timings_report (Timings *self, const Result *result, double build_ms, json_object *document)
{
  g_autoptr (GArray) spans = timeline_new (result);
  if (spans->len > 0 && !result->built)
    charge_build (spans, build_ms);
  if (document)
    add_timeline (json_ensure_array (document, "timeline"), spans);
  if (result->measurement == NULL)
    return;

  /* How fast a wrong answer came is no progress, and nothing to compare with later. */
  const Measurement *last = result->error ? NULL : self->last;
  g_autoptr (Peaks) peaks = peaks_load (result->device);
  if (document)
    add_measurement (document, result, peaks, last);
  else
    {
      print_timeline (result, spans, peaks);
      print_verdict (result->measurement, last);
      if (peaks == NULL)
        terminal_line (stderr, STYLE_DIM, "%s", _ ("After \"opcl bench\", rates are shown as shares of the peak."));
    }

  if (result->error == NULL)
    {
      g_clear_pointer (&self->last, measurement_unref);
      self->last = measurement_ref (result->measurement);
    }
}
