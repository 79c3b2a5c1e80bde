#include <glib/gi18n.h>

#include "engine/report/report-file.h"
#include "engine/report/rows.h"
#include "engine/report/summary.h"

/* Keeps @text from being markup, a link or a table's border. An underscore inside a word is no markup. */
static void
append_text (GString *out, const char *text)
{
  for (const char *p = text; *p; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      gboolean is_markup = c < 0x80 && strchr ("\\`*[]<>|&#~$@", c);
      gboolean is_emphasis = c == '_' && !(p > text && g_ascii_isalnum (p[-1]) && g_ascii_isalnum (p[1]));
      gboolean is_link = (c == ':' && p[1] == '/') || (c == '.' && p > text && p[-1] == 'w');

      if (is_markup || is_emphasis || is_link)
        g_string_append_c (out, '\\');
      g_string_append_unichar (out, g_unichar_iscntrl (c) ? ' ' : c);
    }
}

static void
append_heading (GString *out, const char *marks, const char *text)
{
  g_string_append_printf (out, "\n%s ", marks);
  append_text (out, text);
  g_string_append_c (out, '\n');
}

/* @cl_name may be NULL. */
static void
append_row (GString *out, const char *name, const char *cl_name, const char *text)
{
  const char *const cells[] = { name, cl_name, text };
  for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
    if (cells[i])
      {
        append_text (g_string_append (out, "| "), cells[i]);
        g_string_append_c (out, ' ');
      }
  g_string_append (out, "|\n");
}

static void
start_table (GString *out, const char *marks, const char *title, gboolean has_cl_names)
{
  append_heading (out, marks, title);
  g_string_append_c (out, '\n');
  append_row (out, _ ("Name"), has_cl_names ? _ ("OpenCL name") : NULL, _ ("Value"));
  append_row (out, "---", has_cl_names ? "---" : NULL, "---");
}

/* Takes @list. */
static void
append_rows (GString *out, const char *marks, GPtrArray *list)
{
  g_autoptr (GPtrArray) rows = list;
  const char *group = NULL;

  for (guint i = 0; i < rows->len; i++)
    {
      const ReportRow *row = rows->pdata[i];
      if (g_strcmp0 (group, row->group) != 0)
        start_table (out, marks, row->group, row->attribute != NULL);
      group = row->group;
      append_row (out, row->name, row->attribute ? row->cl_name : NULL, row->text);
    }
}

static void
append_device (GString *out, const Properties *device)
{
  g_autofree char *name = properties_dup_name (device, "CL_DEVICE_NAME");
  g_autoptr (GArray) summary = device_summarize (device);

  append_heading (out, "###", name);
  start_table (out, "####", _ ("Summary"), FALSE);
  for (guint i = 0; i < summary->len; i++)
    append_row (out, g_array_index (summary, SummaryLine, i).label, NULL, g_array_index (summary, SummaryLine, i).text);
  append_rows (out, "####", properties_list_rows (device));
  append_rows (out, "####", properties_list_image_rows (device));
}

static void
append_item (GString *out, const char *text)
{
  append_text (g_string_append (out, "- "), text);
  g_string_append_c (out, '\n');
}

static void
append_checkup (GString *out, const Checkup *checkup)
{
  append_heading (out, "##", _ ("Doctor"));
  g_string_append_c (out, '\n');
  if (checkup->problems->len == 0)
    append_item (out, _ ("No Problems Found"));
  for (guint i = 0; i < checkup->problems->len; i++)
    {
      const SetupProblem *problem = checkup->problems->pdata[i];
      g_autofree char *text = g_strjoin (" ", problem->message, problem->fix, problem->command, NULL);
      append_item (out, text);
    }
  for (guint i = 0; i < checkup->notes->len; i++)
    append_item (out, checkup->notes->pdata[i]);
}

static void
append_peaks (GString *out, const Device *device, const Peaks *peaks)
{
  g_autofree char *title = g_strconcat (_ ("Benchmark"), ": ", device->title, NULL);

  start_table (out, "##", title, FALSE);
  for (PeakKind kind = 0; kind < N_PEAKS; kind++)
    if (peaks->figures[kind].state == PEAK_MEASURED)
      {
        g_autofree char *figure = g_strdup_printf ("%.1f %s", peaks->figures[kind].value, peak_get_info (kind)->unit);
        append_row (out, _ (peak_get_info (kind)->title), NULL, figure);
      }
}

char *
report_to_markdown (GPtrArray *platforms, const Health *health)
{
  GString *out = g_string_new (NULL);
  g_string_printf (out, "# %s\n", _ ("OpenCL Report"));
  if (platforms->len == 0)
    g_string_append_printf (out, "\n%s\n", _ ("There is no OpenCL platform."));
  if (health && health->checkup)
    append_checkup (out, health->checkup);
  for (guint i = 0; health && i < health->devices->len; i++)
    append_peaks (out, health->devices->pdata[i], health->peaks->pdata[i]);

  for (guint i = 0; i < platforms->len; i++)
    {
      const PlatformReport *platform = platforms->pdata[i];
      g_autofree char *name = properties_dup_name (&platform->platform, "CL_PLATFORM_NAME");

      append_heading (out, "##", name);
      if (platform->context_error)
        {
          g_autofree char *line = g_strdup_printf (_ ("It has no context: %s"), platform->context_error);
          append_text (g_string_append_c (out, '\n'), line);
          g_string_append_c (out, '\n');
        }
      append_rows (out, "###", properties_list_rows (&platform->platform));
      append_rows (out, "###", platform_report_list_library_rows (platform));
      append_rows (out, "###", properties_list_rows (&platform->context));
      for (guint d = 0; d < platform->devices->len; d++)
        append_device (out, &g_array_index (platform->devices, Properties, d));
    }
  return g_string_free (out, FALSE);
}
