#include "engine/timing/timeline.h"

#include <glib/gi18n.h>

static void
add_span (GArray *spans, SpanKind kind, const char *label, guint step, double ms)
{
  const Span *last = spans->len > 0 ? &g_array_index (spans, Span, spans->len - 1) : NULL;
  Span span = { kind, label, step, last ? last->start_ms + last->ms : 0, ms };
  g_array_append_val (spans, span);
}

GArray *
timeline_new (const Result *result)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (Span));
  if (result->build)
    add_span (spans, SPAN_BUILD, C_ ("phase of a run", "Build"), 0, result->built ? result->build->time_ms : 0);
  if (result->step_ms->len == 0)
    return spans;

  add_span (spans, SPAN_UPLOAD, _ ("Upload"), 0, result->upload_ms);
  for (guint i = 0; i < result->step_ms->len; i++)
    {
      const PlanStep *step = &g_array_index (result->plan->steps, PlanStep, i);
      add_span (spans, SPAN_KERNEL, result->step_ms->len > 1 ? step->name : step->kernel->name, i,
                g_array_index (result->step_ms, double, i));
    }
  add_span (spans, SPAN_DOWNLOAD, _ ("Download"), 0, result->download_ms);
  return spans;
}

const char *
span_kind_get_name (SpanKind kind)
{
  static const char *const names[] = { "build", "upload", "kernel", "download" };
  return names[kind];
}
