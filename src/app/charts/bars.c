#include "app/charts/bars.h"

#include <math.h>

#include "app/charts/chart.h"

#define THICKNESS 12
#define LEAST_WIDTH 80
#define LEAST_LENGTH 2
#define LEAST_NAME_CHARS 8
#define NAME_CHARS 22
#define N_COLUMNS 4

#define STUDIO_TYPE_BAR (studio_bar_get_type ())
G_DECLARE_FINAL_TYPE (StudioBar, studio_bar, STUDIO, BAR, GtkWidget)

struct _StudioBar
{
  GtkWidget parent_instance;

  Bar bar;
};

G_DEFINE_FINAL_TYPE (StudioBar, studio_bar, GTK_TYPE_WIDGET)

static void
studio_bar_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  const Bar *bar = &STUDIO_BAR (widget)->bar;
  Chart chart = { widget, snapshot };
  double width = gtk_widget_get_width (widget), start = MIN (round (bar->from * width), width - LEAST_LENGTH);

  chart_fill (&chart, chart_get_ink (&chart, 0.07f), 0, 0, width, THICKNESS);
  if (bar->to > 0)
    chart_fill (&chart, color_of_series (bar->series), start, 0,
                MAX (LEAST_LENGTH, round (MIN (bar->to, 1) * width) - start), THICKNESS);
  if (bar->high > 0)
    {
      GdkRGBA ink = chart_get_ink (&chart, 0.9f);
      double low = round (bar->low * (width - 1)), high = round (MIN (bar->high, 1) * (width - 1));

      chart_fill (&chart, ink, low, THICKNESS / 2.0 - 1, high - low, 2);
      chart_fill (&chart, ink, low, 2, 1, THICKNESS - 4);
      chart_fill (&chart, ink, high, 2, 1, THICKNESS - 4);
    }
}

static void
studio_bar_class_init (StudioBarClass *klass)
{
  GTK_WIDGET_CLASS (klass)->snapshot = studio_bar_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
studio_bar_init (StudioBar *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), LEAST_WIDTH, THICKNESS);
  gtk_widget_set_hexpand (GTK_WIDGET (self), TRUE);
  gtk_widget_set_valign (GTK_WIDGET (self), GTK_ALIGN_CENTER);
}

static GtkWidget *
make_name (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  return g_object_new (GTK_TYPE_LABEL, "label", valid, "tooltip-text", valid, "xalign", 0.0, "ellipsize",
                       PANGO_ELLIPSIZE_END, "width-chars", (int) MIN (g_utf8_strlen (valid, -1), LEAST_NAME_CHARS),
                       "max-width-chars", NAME_CHARS, NULL);
}

static GtkWidget *
make_text (const char *text, double align, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", align, NULL);

  gtk_widget_add_css_class (label, css_class);
  return label;
}

GtkWidget *
bars_add (GtkGrid *grid, const char *name, Bar bar, const char *figure, const char *remark)
{
  StudioBar *drawn = g_object_new (STUDIO_TYPE_BAR, NULL);
  GtkWidget *label = make_name (name);

  drawn->bar = bar;
  gtk_grid_set_column_spacing (grid, 12);
  gtk_grid_set_row_spacing (grid, 4);
  gtk_grid_attach_next_to (grid, label, NULL, GTK_POS_BOTTOM, 1, 1);

  int row;
  gtk_grid_query_child (grid, label, NULL, &row, NULL, NULL);
  gtk_grid_attach (grid, GTK_WIDGET (drawn), 1, row, 1, 1);
  gtk_grid_attach (grid, make_text (figure, 1, "numeric"), 2, row, 1, 1);
  if (remark)
    gtk_grid_attach (grid, make_text (remark, 0, "dim-label"), 3, row, 1, 1);
  return GTK_WIDGET (drawn);
}

void
bars_add_note (GtkGrid *grid, const char *text, const char *css_class)
{
  GtkWidget *label = make_text (text, 0, css_class);

  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  gtk_grid_attach_next_to (grid, label, NULL, GTK_POS_BOTTOM, N_COLUMNS, 1);
}

void
bars_clear (GtkGrid *grid)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (grid)));)
    gtk_grid_remove (grid, child);
}

char *
bars_format_figure (double value, const char *unit)
{
  return g_strdup_printf ("%.*f %s", value > 0 ? CLAMP (2 - (int) floor (log10 (value)), 0, 6) : 0, value, unit);
}
