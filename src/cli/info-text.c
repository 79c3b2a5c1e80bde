#include "cli/info-text.h"

#include <glib/gi18n.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/terminal.h"
#include "engine/report/summary.h"

#define NAME_WIDTH 38
#define INDENT 4
#define MIN_COLUMN_WIDTH 20
#define DEFAULT_PAGE_WIDTH 120

static void
print_pair (const char *name, Style style, const char *text)
{
  terminal_print (stdout, STYLE_PLAIN, "%*s", INDENT, "");
  terminal_cell (stdout, STYLE_DIM, name, NAME_WIDTH);
  terminal_line (stdout, style, "  %s", text);
}

static void
print_explanation (const char *cl_name, const char *raw, const char *meaning)
{
  terminal_line (stdout, STYLE_DIM, "%*s%s%s%s", 2 * INDENT, "", cl_name, raw ? " = " : "", raw ? raw : "");
  terminal_line (stdout, STYLE_DIM, "%*s%s", 2 * INDENT, "", meaning);
}

static void
print_group (const char **current, const char *group)
{
  if (g_strcmp0 (*current, group) != 0)
    terminal_line (stdout, STYLE_STRONG, "  %s", group);
  *current = group;
}

/* Prints nothing, not even @title, where no row matches. */
static guint
print_rows (const char *title, GPtrArray *rows, const InfoView *view)
{
  const char *group = NULL;
  guint count = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      const ReportRow *row = rows->pdata[i];
      if (!report_row_matches (row, view->search))
        continue;

      if (count++ == 0)
        terminal_line (stdout, STYLE_STRONG, "%s", title);
      print_group (&group, row->group);
      print_pair (row->name, row->value ? STYLE_PLAIN : STYLE_WARNING, row->text);
      if (view->meanings && row->attribute)
        print_explanation (row->cl_name, row->raw, row->meaning);
    }
  if (count > 0)
    terminal_write ("\n", 1);
  return count;
}

static void
print_summary (const Properties *device, const char *platform)
{
  g_autofree char *name = properties_dup_name (device, "CL_DEVICE_NAME");
  g_autoptr (GArray) lines = device_summarize (device);

  terminal_line (stdout, STYLE_STRONG, "%s (%s)", name, platform);
  for (guint i = 0; i < lines->len; i++)
    print_pair (g_array_index (lines, SummaryLine, i).label, STYLE_PLAIN, g_array_index (lines, SummaryLine, i).text);
  terminal_write ("\n", 1);
}

static guint
print_device (const Properties *device, const InfoView *view)
{
  g_autofree char *name = properties_dup_name (device, "CL_DEVICE_NAME");
  g_autofree char *title = g_strdup_printf (_ ("Device %s"), name);
  g_autoptr (GPtrArray) rows = properties_list_rows (device);
  g_ptr_array_extend_and_steal (rows, properties_list_image_rows (device));
  return print_rows (title, rows, view);
}

guint
info_text_print_platform (const PlatformReport *platform, const InfoView *view)
{
  g_autofree char *name = properties_dup_name (&platform->platform, "CL_PLATFORM_NAME");

  if (view->search == NULL)
    {
      for (guint i = 0; i < platform->devices->len; i++)
        print_summary (&g_array_index (platform->devices, Properties, i), name);
      if (platform->devices->len == 0)
        terminal_line (stdout, STYLE_PLAIN, _ ("The platform %s has no device.\n"), name);
      if (platform->context_error)
        terminal_line (stdout, STYLE_WARNING, "%s\n", platform->context_error);
    }
  if (view->summary)
    return 0;

  g_autofree char *title = g_strdup_printf (_ ("Platform %s"), name);
  g_autoptr (GPtrArray) rows = properties_list_rows (&platform->platform);
  g_ptr_array_extend_and_steal (rows, platform_report_list_library_rows (platform));
  g_ptr_array_extend_and_steal (rows, properties_list_rows (&platform->context));

  guint count = print_rows (title, rows, view);
  for (guint i = 0; i < platform->devices->len; i++)
    count += print_device (&g_array_index (platform->devices, Properties, i), view);
  return count;
}

/* Takes up to @width characters from the front of @text, ending at a space where it can. */
static char *
take_line (const char **text, int width)
{
  const char *start = *text, *end = start, *space = NULL;
  for (int i = 0; *end && i < width; i++)
    {
      end = g_utf8_next_char (end);
      space = *end == ' ' ? end : space;
    }
  if (*end && space)
    end = space;
  *text = end + strspn (end, " ");
  return g_strndup (start, end - start);
}

/* Prints a name and then @count texts, each wrapped in its own column. */
static void
print_columns (Style style, const char *name, char *const *texts, guint count, int width)
{
  g_autofree const char **rest = g_new (const char *, count);
  for (guint i = 0; i < count; i++)
    rest[i] = texts[i] ? texts[i] : "—";

  for (gboolean more = TRUE; more;)
    {
      g_autofree char *label = take_line (&name, NAME_WIDTH);
      g_autoptr (GString) line = g_string_new (NULL);
      g_string_printf (line, "%*s%s%*s", INDENT, "", label, NAME_WIDTH - terminal_widen (0, label), "");

      more = *name != '\0';
      for (guint i = 0; i < count; i++)
        {
          g_autofree char *cell = take_line (&rest[i], width);
          g_string_append_printf (line, "  %s%*s", cell, width - terminal_widen (0, cell), "");
          more |= *rest[i] != '\0';
        }
      terminal_line (stdout, style, "%s", g_strchomp (line->str));
    }
}

void
info_text_print_table (GPtrArray *rows, GPtrArray *titles, const InfoView *view)
{
  struct winsize size;
  int page = ioctl (STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : DEFAULT_PAGE_WIDTH;
  int width = MAX (MIN_COLUMN_WIDTH, (page - INDENT - NAME_WIDTH) / (int) titles->len - 2);
  const char *group = NULL;

  print_columns (STYLE_STRONG, "", (char **) titles->pdata, titles->len, width);
  for (guint i = 0; i < rows->len; i++)
    {
      const DeviceTableRow *row = rows->pdata[i];
      print_group (&group, row->group);
      print_columns (STYLE_PLAIN, row->name, row->distinct, row->n_cells, width);
      if (view->meanings && *row->meaning)
        print_explanation (row->cl_name, NULL, row->meaning);
    }
}
