#include <glib/gi18n.h>

#include "base/fault.h"
#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/terminal.h"
#include "engine/bench/bench.h"
#include "engine/report/health.h"

static void
print_figure (const Peaks *peaks, PeakKind kind)
{
  const PeakInfo *info = peak_get_info (kind);
  const Peak *peak = &peaks->figures[kind];
  int width = 0;
  for (PeakKind other = 0; other < N_PEAKS; other++)
    width = terminal_widen (width, _ (peak_get_info (other)->title));

  if (kind == 0 || peak_get_info (kind - 1)->group != info->group)
    terminal_line (stdout, STYLE_STRONG, "\n%s", peak_group_get_title (info->group));
  terminal_print (stdout, STYLE_PLAIN, "  ");
  terminal_cell (stdout, STYLE_PLAIN, _ (info->title), width);
  if (peak->state == PEAK_MEASURED)
    terminal_print (stdout, STYLE_STRONG, "%10.1f ", peak->value);
  else
    terminal_print (stdout, STYLE_PLAIN, "%10s ", "-");
  terminal_cell (stdout, STYLE_PLAIN, peak->state == PEAK_MEASURED ? info->unit : "", 8);
  terminal_line (stdout, peak->state == PEAK_FAILED ? STYLE_ERROR : STYLE_DIM, "%s", peak->note ? peak->note : "");
}

/* The lines are the progress: each comes as soon as it is known. */
static void
print_progress (const Peaks *so_far, PeakKind next, gpointer device)
{
  if (next == 0)
    terminal_line (stdout, STYLE_STRONG, "%s (%s)", ((Device *) device)->name, ((Device *) device)->platform);
  else
    print_figure (so_far, next - 1);
  terminal_flush ();
}

static Peaks *
recall (Device *device, gboolean prints, GError **error)
{
  Peaks *peaks = peaks_load (device);
  if (peaks == NULL)
    refuse (error, _ ("%s has not been measured with this driver. Run \"opcl bench\" without --last."), device->name);
  for (PeakKind kind = 0; peaks && prints && kind < N_PEAKS; kind++)
    print_progress (peaks, kind, device);
  return peaks;
}

static void
check_complete (const Peaks *peaks, GError **error)
{
  for (PeakKind kind = 0; kind < N_PEAKS && *error == NULL; kind++)
    if (peaks->figures[kind].state == PEAK_FAILED)
      g_set_error (error, FAULT, peaks->figures[kind].lost_worker ? FAULT_CRASH : FAULT_KERNEL,
                   _ ("There is no figure for \"%s\". Its note says why."), _ (peak_get_info (kind)->title));
}

int
command_bench (Invocation *invocation)
{
  g_autoptr (Flags) flags = flags_new (invocation, FLAGS_DEVICE);
  gboolean last = FALSE;
  const GOptionEntry entries[] = {
    { "last", 0, 0, G_OPTION_ARG_NONE, &last, N_ ("Show the figures of the last measurement, and make none") },
    G_OPTION_ENTRY_NULL,
  };
  if (!invocation_parse (invocation, entries))
    return invocation->status;

  g_autoptr (json_object) document = json_object_new_object ();
  g_autoptr (GError) error = NULL;
  g_autoptr (Device) device = engine_find_device (invocation->engine, flags->device, invocation->cancellable, &error);
  if (device == NULL)
    return invocation_finish (invocation, document, error);

  g_autoptr (Peaks) peaks =
      last ? recall (device, !invocation->json, &error)
           : bench_measure (device, invocation->json ? NULL : print_progress, device, invocation->cancellable, &error);
  if (peaks == NULL)
    return invocation_finish (invocation, document, error);

  if (invocation->json)
    peaks_add_to_json (document, device, peaks);
  else
    print_figure (peaks, N_PEAKS - 1);
  if (!last)
    check_complete (peaks, &error);
  return invocation_finish (invocation, document, error);
}
