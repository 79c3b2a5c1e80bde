#include "app/tools/bench-page.h"

#include <glib/gi18n.h>

#include "app/charts/bars.h"
#include "app/project/benchmarks.h"
#include "app/widgets/connection.h"
#include "app/widgets/rows.h"

struct _StudioBenchPage
{
  AdwBin parent_instance;

  GtkListBox *devices;
  GtkLabel *activity;
  GtkProgressBar *progress;
  GtkBox *charts;
  GtkSizeGroup *columns[3];

  Engine *engine;
  StudioBenchmarks *benchmarks;
  GPtrArray *listed; /* of Device, one for each row */
  GtkGrid *grids[N_PEAK_GROUPS];
  gboolean started; /* the benchmark that is under way is this page's */
};

G_DEFINE_FINAL_TYPE (StudioBenchPage, studio_bench_page, ADW_TYPE_BIN)

static AdwActionRow *
get_row (StudioBenchPage *self, guint place)
{
  return ADW_ACTION_ROW (gtk_list_box_get_row_at_index (self->devices, (int) place));
}

static gboolean
is_chosen (StudioBenchPage *self, guint place)
{
  return gtk_check_button_get_active (GTK_CHECK_BUTTON (adw_action_row_get_activatable_widget (get_row (self, place))));
}

/* NULL for a device that is left out of the charts. */
static const Peaks *
get_charted (StudioBenchPage *self, guint place)
{
  const Peaks *so_far = studio_benchmarks_get_peaks_so_far (self->benchmarks, self->listed->pdata[place]);

  if (!is_chosen (self, place))
    return NULL;
  return so_far ? so_far : studio_benchmarks_get_peaks (self->benchmarks, self->listed->pdata[place]);
}

static char *
describe_device (StudioBenchPage *self, const Device *device)
{
  const char *failure = studio_benchmarks_get_failure (self->benchmarks, device);
  const Peaks *peaks = studio_benchmarks_get_peaks (self->benchmarks, device);
  g_autoptr (GDateTime) when = peaks ? g_date_time_new_from_unix_local (peaks->measured_at) : NULL;

  if (failure || when == NULL)
    return g_strdup (failure ? failure : _ ("Not measured yet."));

  g_autofree char *date = g_date_time_format (when, "%x %R");
  return g_strdup_printf (_ ("Measured on %s, in %.1f s."), date, peaks->seconds);
}

static double
find_largest (StudioBenchPage *self, PeakGroup group)
{
  double largest = G_MINDOUBLE;

  for (guint i = 0; i < self->listed->len; i++)
    for (PeakKind kind = 0; get_charted (self, i) && kind < N_PEAKS; kind++)
      if (peak_get_info (kind)->group == group)
        largest = MAX (largest, get_charted (self, i)->figures[kind].value);
  return largest;
}

static char *
format_peak (const Peak *peak, PeakKind kind)
{
  static const char *const gaps[] = {
    [PEAK_PENDING] = N_ ("Waiting"),
    [PEAK_UNSUPPORTED] = N_ ("Not offered"),
    [PEAK_FAILED] = N_ ("Failed"),
  };

  return peak->state == PEAK_MEASURED ? bars_format_figure (peak->value, peak_get_info (kind)->unit)
                                      : g_strdup (_ (gaps[peak->state]));
}

/* The charts of all groups line up. */
static void
align_row (StudioBenchPage *self, GtkWidget *bar)
{
  GtkWidget *figure = gtk_widget_get_next_sibling (bar);

  gtk_size_group_add_widget (self->columns[0], gtk_widget_get_prev_sibling (bar));
  gtk_size_group_add_widget (self->columns[1], figure);
  gtk_size_group_add_widget (self->columns[2], gtk_widget_get_next_sibling (figure));
}

/* Returns whether any device has a bar. */
static gboolean
chart_kind (StudioBenchPage *self, PeakKind kind)
{
  const PeakInfo *info = peak_get_info (kind);
  double largest = find_largest (self, info->group);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  gboolean any = FALSE;

  for (guint i = 0; i < self->listed->len; i++)
    if (get_charted (self, i))
      {
        const Peak *peak = &get_charted (self, i)->figures[kind];
        g_autofree char *figure = format_peak (peak, kind);
        g_autofree char *note = g_utf8_make_valid (peak->note ? peak->note : "", -1);
        const Device *listed = self->listed->pdata[i];
        g_autofree char *driver = connection_qualify (listed->driver, listed->machine);
        g_autofree char *device = g_strdup_printf ("%u. %s", i + 1, driver);
        GtkWidget *bar = bars_add (self->grids[info->group], any ? "" : _ (info->title),
                                   (Bar){ .to = peak->value / largest, .series = i }, figure, device);

        gtk_widget_set_tooltip_text (bar, note);
        gtk_widget_set_tooltip_text (gtk_widget_get_next_sibling (bar), note);
        gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_next_sibling (bar)),
                                        GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, note, -1);
        align_row (self, bar);
        if (*note && peak->state != PEAK_MEASURED)
          {
            g_autofree char *line = g_strdup_printf ("%s, %s: %s", _ (info->title), device, note);
            g_ptr_array_add (notes, g_steal_pointer (&line));
          }
        any = TRUE;
      }
  for (guint i = 0; i < notes->len; i++)
    bars_add_note (self->grids[info->group], notes->pdata[i], "caption");
  return any;
}

static void
show_activity (StudioBenchPage *self)
{
  gboolean busy = studio_benchmarks_is_busy (self->benchmarks), any = FALSE;
  double fraction = 0;
  g_autofree char *progress = busy ? studio_benchmarks_describe_progress (self->benchmarks, &fraction) : NULL;
  const char *advice = _ ("Each ticked device takes a few seconds. Other work on it lowers its figures.");

  for (guint i = 0; i < self->listed->len; i++)
    any |= is_chosen (self, i);
  if (!any)
    advice = self->listed->len > 0 ? _ ("Tick the devices to measure.")
                                   : _ ("There is no real device to measure yet. The Doctor says why one is missing.");

  self->started &= busy;
  gtk_label_set_text (self->activity, busy ? progress : advice);
  gtk_progress_bar_set_fraction (self->progress, fraction);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), busy);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "bench.start", any && !busy);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "bench.stop", busy);
}

static void
update (StudioBenchPage *self)
{
  gboolean any = FALSE;

  for (guint i = 0; i < self->listed->len; i++)
    {
      g_autofree char *state = describe_device (self, self->listed->pdata[i]);
      g_autofree char *markup = rows_escape (state);

      adw_action_row_set_subtitle (get_row (self, i), markup);
    }
  for (PeakGroup group = 0; group < N_PEAK_GROUPS; group++)
    bars_clear (self->grids[group]);
  for (PeakKind kind = 0; kind < N_PEAKS; kind++)
    any |= chart_kind (self, kind);
  gtk_widget_set_visible (GTK_WIDGET (self->charts), any);
  gtk_widget_set_visible (GTK_WIDGET (self->devices), self->listed->len > 0);
  show_activity (self);
}

static void
add_device (StudioBenchPage *self, Device *device)
{
  g_autofree char *title = g_strdup_printf ("%u. %s (%s)", self->listed->len + 1, device->title, device->driver);
  AdwActionRow *row = rows_new (title, NULL);
  GtkWidget *check = g_object_new (GTK_TYPE_CHECK_BUTTON, "active", TRUE, "valign", GTK_ALIGN_CENTER, NULL);

  adw_action_row_add_prefix (row, check);
  adw_action_row_set_activatable_widget (row, check);
  gtk_list_box_append (self->devices, GTK_WIDGET (row));
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (update), self);
  g_ptr_array_add (self->listed, device_ref (device));
}

static gboolean
lists (StudioBenchPage *self, const GPtrArray *devices)
{
  return devices->len == self->listed->len
         && (devices->len == 0 || memcmp (devices->pdata, self->listed->pdata, devices->len * sizeof (gpointer)) == 0);
}

/* It also reads the stored figures again, which the command may have renewed. */
static void
list_devices (StudioBenchPage *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  g_autoptr (GPtrArray) devices = engine_list_devices (self->engine);
  for (guint i = devices->len; i-- > 0;)
    if (((Device *) devices->pdata[i])->is_simulator)
      g_ptr_array_remove_index (devices, i);
    else
      studio_benchmarks_load (self->benchmarks, devices->pdata[i]);

  if (!lists (self, devices))
    {
      rows_clear (self->devices);
      g_ptr_array_set_size (self->listed, 0);
      for (guint i = 0; i < devices->len; i++)
        add_device (self, devices->pdata[i]);
    }
  update (self);
}

static void
start (GtkWidget *widget, const char *action, GVariant *unused)
{
  StudioBenchPage *self = STUDIO_BENCH_PAGE (widget);

  self->started = TRUE;
  for (guint i = 0; i < self->listed->len; i++)
    if (is_chosen (self, i))
      studio_benchmarks_add (self->benchmarks, self->listed->pdata[i]);
}

static void
stop (GtkWidget *widget, const char *action, GVariant *unused)
{
  studio_benchmarks_stop (STUDIO_BENCH_PAGE (widget)->benchmarks);
}

static void
studio_bench_page_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (studio_bench_page_parent_class)->map (widget);
  list_devices (STUDIO_BENCH_PAGE (widget));
}

static void
studio_bench_page_unrealize (GtkWidget *widget)
{
  if (STUDIO_BENCH_PAGE (widget)->started)
    stop (widget, NULL, NULL);
  GTK_WIDGET_CLASS (studio_bench_page_parent_class)->unrealize (widget);
}

static void
studio_bench_page_dispose (GObject *object)
{
  StudioBenchPage *self = STUDIO_BENCH_PAGE (object);

  g_clear_object (&self->engine);
  g_clear_pointer (&self->listed, g_ptr_array_unref);
  for (guint i = 0; i < G_N_ELEMENTS (self->columns); i++)
    g_clear_object (&self->columns[i]);
  G_OBJECT_CLASS (studio_bench_page_parent_class)->dispose (object);
}

static void
studio_bench_page_class_init (StudioBenchPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_bench_page_dispose;
  widget_class->map = studio_bench_page_map;
  widget_class->unrealize = studio_bench_page_unrealize;
  gtk_widget_class_install_action (widget_class, "bench.start", NULL, start);
  gtk_widget_class_install_action (widget_class, "bench.stop", NULL, stop);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tools/bench-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioBenchPage, devices);
  gtk_widget_class_bind_template_child (widget_class, StudioBenchPage, activity);
  gtk_widget_class_bind_template_child (widget_class, StudioBenchPage, progress);
  gtk_widget_class_bind_template_child (widget_class, StudioBenchPage, charts);
}

static void
studio_bench_page_init (StudioBenchPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->listed = g_ptr_array_new_with_free_func ((GDestroyNotify) device_unref);
  for (guint i = 0; i < G_N_ELEMENTS (self->columns); i++)
    self->columns[i] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

  for (PeakGroup group = 0; group < N_PEAK_GROUPS; group++)
    {
      const char *name = group == PEAK_GROUP_LATENCY ? _ ("Latency (less is better)") : peak_group_get_title (group);
      GtkWidget *title = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "margin-top", 12, NULL);

      self->grids[group] = GTK_GRID (gtk_grid_new ());
      gtk_widget_add_css_class (title, "heading");
      gtk_box_append (self->charts, title);
      gtk_box_append (self->charts, GTK_WIDGET (self->grids[group]));
    }
}

GtkWidget *
studio_bench_page_new (Engine *engine)
{
  StudioBenchPage *self = g_object_new (STUDIO_TYPE_BENCH_PAGE, NULL);

  self->engine = g_object_ref (engine);
  self->benchmarks = studio_benchmarks_get (engine);
  g_signal_connect_object (engine, "changed", G_CALLBACK (list_devices), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->benchmarks, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
