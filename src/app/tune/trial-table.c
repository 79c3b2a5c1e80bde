#include "app/tune/trial-table.h"

#include <glib/gi18n.h>

#include "app/tune/map-axes.h"
#include "app/tune/trials.h"
#include "app/widgets/rows.h"
#include "engine/result/measurement.h"

/* A column is one of these, or else the place of an axis. */
enum
{
  COLUMN_TIME = -1,
  COLUMN_OUTCOME = -2,
};

struct _StudioTrialTable
{
  GtkBox parent_instance;

  GtkColumnView *view;
  GtkSingleSelection *selection;
  GListStore *rows; /* of StudioTrialItem */
  GtkLabel *detail;
};

G_DEFINE_FINAL_TYPE (StudioTrialTable, studio_trial_table, GTK_TYPE_BOX)

/* A list model holds only objects, so each trial is wrapped in one. */
G_DECLARE_FINAL_TYPE (StudioTrialItem, studio_trial_item, STUDIO, TRIAL_ITEM, GObject)

struct _StudioTrialItem
{
  GObject parent_instance;
  TuneTrial *trial;
};

G_DEFINE_FINAL_TYPE (StudioTrialItem, studio_trial_item, G_TYPE_OBJECT)

static void
studio_trial_item_finalize (GObject *object)
{
  tune_trial_unref (STUDIO_TRIAL_ITEM (object)->trial);
  G_OBJECT_CLASS (studio_trial_item_parent_class)->finalize (object);
}

static void
studio_trial_item_class_init (StudioTrialItemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_trial_item_finalize;
}

static void
studio_trial_item_init (StudioTrialItem *self)
{
}

static GObject *
make_row (TuneTrial *trial)
{
  StudioTrialItem *row = g_object_new (studio_trial_item_get_type (), NULL);

  row->trial = tune_trial_ref (trial);
  return G_OBJECT (row);
}

static char *
format_cell (const TuneTrial *trial, int column)
{
  const char *verdict = tune_trial_get_verdict (trial);

  if (column == COLUMN_TIME)
    return trial->message ? g_strdup ("—") : measurement_format_time (trial->time_ms);
  if (column != COLUMN_OUTCOME)
    return map_axis_format_value (&g_array_index (trial->space->axes, TuneAxis, column), trial->choices[column]);
  if (!trial->is_start)
    return g_strdup (verdict);
  /* Translators: the variant that the experiment had before tuning, and a verdict such as "best". */
  return *verdict ? g_strdup_printf (_ ("%s, as given"), verdict) : g_strdup (_ ("as given"));
}

static const char *
get_outcome_style (const TuneTrial *trial)
{
  if (trial->is_best || trial->is_tied)
    return "success";
  return trial->message && trial->outcome != TUNE_ILLEGAL ? "error" : "dim-label";
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, gpointer unused)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item, gpointer data)
{
  const TuneTrial *trial = STUDIO_TRIAL_ITEM (gtk_list_item_get_item (item))->trial;
  GtkWidget *label = gtk_list_item_get_child (item);
  int column = GPOINTER_TO_INT (data);
  g_autofree char *text = format_cell (trial, column);

  gtk_label_set_text (GTK_LABEL (label), text);
  gtk_widget_set_css_classes (
      label, (const char *[]){ column == COLUMN_OUTCOME ? get_outcome_style (trial) : "numeric", NULL });
}

static void
add_column (StudioTrialTable *self, const char *title, int place)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (title, factory);

  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (on_bind), GINT_TO_POINTER (place));
  gtk_column_view_column_set_expand (column, TRUE);
  gtk_column_view_append_column (self->view, column);
}

static void
add_columns (StudioTrialTable *self, const TuneSpace *space)
{
  for (guint i = 0; i < space->axes->len; i++)
    add_column (self, g_array_index (space->axes, TuneAxis, i).label, (int) i);
  add_column (self, _ ("Time"), COLUMN_TIME);
  add_column (self, _ ("Outcome"), COLUMN_OUTCOME);
}

static void
scroll_to (StudioTrialTable *self, guint row)
{
  /* Before GTK 4.12, only the list within the view can do this. */
  gtk_widget_activate_action (gtk_widget_get_last_child (GTK_WIDGET (self->view)), "list.scroll-to-item", "u", row);
}

void
studio_trial_table_clear (StudioTrialTable *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);

  g_list_store_remove_all (self->rows);
  while (g_list_model_get_n_items (columns) > 0)
    {
      g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, 0);
      gtk_column_view_remove_column (self->view, column);
    }
}

void
studio_trial_table_add (StudioTrialTable *self, TuneTrial *trial)
{
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->rows));
  g_autoptr (GObject) row = make_row (trial);

  if (count == 0)
    add_columns (self, trial->space);
  g_list_store_splice (self->rows, MIN (trial->number, count), trial->number < count, (gpointer *) &row, 1);
  if (trial->number >= count
      && gtk_adjustment_get_value (scroll) + 1.25 * gtk_adjustment_get_page_size (scroll)
             >= gtk_adjustment_get_upper (scroll))
    scroll_to (self, count);
}

void
studio_trial_table_replace (StudioTrialTable *self, const GPtrArray *trials)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_object_unref);

  studio_trial_table_clear (self);
  if (trials->len == 0)
    return;
  for (guint i = 0; i < trials->len; i++)
    g_ptr_array_add (rows, make_row (trials->pdata[i]));
  add_columns (self, ((TuneTrial *) trials->pdata[0])->space);
  g_list_store_splice (self->rows, 0, 0, rows->pdata, rows->len);
  gtk_single_selection_set_selected (self->selection, 0);
  scroll_to (self, 0);
}

static void
on_selected (GtkLabel *detail, GParamSpec *unused, GtkSingleSelection *selection)
{
  GObject *row = gtk_single_selection_get_selected_item (selection);
  g_autofree char *text = row ? trials_explain (STUDIO_TRIAL_ITEM (row)->trial) : NULL;

  gtk_label_set_text (detail, text ? text : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (detail), text);
}

static void
studio_trial_table_class_init (StudioTrialTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tune/trial-table.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioTrialTable, view);
  gtk_widget_class_bind_template_child (widget_class, StudioTrialTable, selection);
  gtk_widget_class_bind_template_child (widget_class, StudioTrialTable, rows);
  gtk_widget_class_bind_template_child (widget_class, StudioTrialTable, detail);
  gtk_widget_class_bind_template_callback (widget_class, on_selected);
}

static void
studio_trial_table_init (StudioTrialTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rows_leave_on_tab (GTK_WIDGET (self->view));
}
