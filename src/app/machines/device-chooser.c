#include "app/machines/device-chooser.h"

#include <glib/gi18n.h>

#include "app/machines/choices.h"
#include "app/machines/saved-machines.h"
#include "app/widgets/connection.h"

#define NESTING_PIXELS 12

struct _StudioDeviceChooser
{
  GtkBox parent_instance;

  GtkDropDown *list;
  GtkWidget *warning;

  Engine *engine;
  GSettings *settings;
  GListStore *rows;
  char *choice; /* what the user wants, or "" */
  StudioChoice *in_use;
  gboolean updating;

  StudioChoice *picked;
  guint pick_source;
};

G_DEFINE_FINAL_TYPE (StudioDeviceChooser, studio_device_chooser, GTK_TYPE_BOX)

static guint changed_signal;

/* As the action "win.examine" takes it. */
static const char *
get_machine_name (const StudioChoice *row)
{
  return machine_get_name (row->machine) ? machine_get_name (row->machine) : "";
}

static void
show_failures (StudioDeviceChooser *self, GPtrArray *rows)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      const StudioChoice *row = rows->pdata[i];

      if (row->kind != CHOICE_FAILED_DRIVER)
        continue;
      if (count == 0)
        gtk_actionable_set_action_target (GTK_ACTIONABLE (self->warning), "s", get_machine_name (row));
      g_string_append_printf (names, "%s%s", count++ ? ", " : "", row->title);
    }

  g_autofree char *text =
      g_strdup_printf (count == 1 ? _ ("A driver has failed: %s") : _ ("Drivers have failed: %s"), names->str);
  gtk_widget_set_tooltip_text (self->warning, text);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->warning), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  gtk_widget_set_visible (self->warning, count > 0);
}

static gboolean
has_rows (StudioDeviceChooser *self, GPtrArray *rows)
{
  gboolean same = g_list_model_get_n_items (G_LIST_MODEL (self->rows)) == rows->len;
  for (guint i = 0; same && i < rows->len; i++)
    {
      g_autoptr (StudioChoice) shown = g_list_model_get_item (G_LIST_MODEL (self->rows), i);
      same = studio_choice_equal (shown, rows->pdata[i]);
    }
  return same;
}

/* An open list keeps the rows that stay, since it no longer takes keys once its focused row has gone. A closed one
 * starts afresh, or the row where the keys begin would be pushed down by those that arrive. */
static void
show_rows (StudioDeviceChooser *self, GPtrArray *rows)
{
  if (!GTK_IS_POPOVER (gtk_widget_get_focus_child (GTK_WIDGET (self->list))) && !has_rows (self, rows))
    {
      g_list_store_splice (self->rows, 0, g_list_model_get_n_items (G_LIST_MODEL (self->rows)), rows->pdata, rows->len);
      return;
    }

  for (guint i = g_list_model_get_n_items (G_LIST_MODEL (self->rows)); i-- > 0;)
    {
      g_autoptr (StudioChoice) shown = g_list_model_get_item (G_LIST_MODEL (self->rows), i);
      if (!g_ptr_array_find_with_equal_func (rows, shown, (GEqualFunc) studio_choice_equal, NULL))
        g_list_store_remove (self->rows, i);
    }
  for (guint i = 0; i < rows->len; i++)
    {
      g_autoptr (StudioChoice) shown = g_list_model_get_item (G_LIST_MODEL (self->rows), i);
      if (shown == NULL || !studio_choice_equal (shown, rows->pdata[i]))
        g_list_store_insert (self->rows, i, rows->pdata[i]);
    }
  g_list_store_splice (self->rows, rows->len, g_list_model_get_n_items (G_LIST_MODEL (self->rows)) - rows->len, NULL,
                       0);
}

static void
update (StudioDeviceChooser *self)
{
  guint position;
  g_autoptr (GPtrArray) rows = choices_list (self->engine, self->choice, &position);

  g_set_object (&self->in_use, rows->pdata[position]);
  show_failures (self, rows);

  self->updating = TRUE;
  show_rows (self, rows);
  gtk_drop_down_set_selected (self->list, position);
  self->updating = FALSE;
  g_signal_emit (self, changed_signal, 0);
}

static void
choose_machine (StudioDeviceChooser *self, Machine *machine)
{
  g_autofree char *choice = machine_get_name (machine) ? saved_machines_make_choice (machine) : g_strdup ("");

  if (!connection_is_up (machine))
    machine_look (machine, FALSE);
  studio_device_chooser_choose (self, choice);
}

/* This waits for an idle moment, since the list cannot be replaced while it handles a click. */
static gboolean
follow_pick (gpointer data)
{
  StudioDeviceChooser *self = data;
  g_autoptr (StudioChoice) row = g_steal_pointer (&self->picked);

  self->pick_source = 0;
  if (row->kind == CHOICE_DEVICE)
    studio_device_chooser_choose (self, row->device->id);
  else if (row->kind == CHOICE_MACHINE)
    choose_machine (self, row->machine);
  else
    update (self);

  if (row->kind == CHOICE_FAILED_DRIVER)
    gtk_widget_activate_action (data, "win.examine", "s", get_machine_name (row));
  else if (row->kind == CHOICE_ADD || row->kind == CHOICE_MANAGE)
    gtk_widget_activate_action (data, row->kind == CHOICE_ADD ? "win.add-machine" : "win.machines", NULL);
  return G_SOURCE_REMOVE;
}

static void
on_picked (StudioDeviceChooser *self)
{
  if (self->updating || gtk_drop_down_get_selected_item (self->list) == NULL)
    return;

  g_set_object (&self->picked, gtk_drop_down_get_selected_item (self->list));
  if (self->pick_source == 0)
    self->pick_source = g_idle_add_full (G_PRIORITY_HIGH, follow_pick, self, NULL);
}

static void
set_up_label (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item,
                           g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars",
                                         7, "max-width-chars", 36, "single-line-mode", TRUE, NULL));
}

/* A long name of a machine must leave room for the end of the device's. */
static void
bind_title (GtkListItemFactory *factory, GtkListItem *item)
{
  const StudioChoice *row = gtk_list_item_get_item (item);
  gboolean is_remote = row->machine && machine_get_name (row->machine);

  g_object_set (gtk_list_item_get_child (item), "label", row->title, "tooltip-text", is_remote ? row->title : NULL,
                "ellipsize", is_remote ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END, NULL);
}

static void
bind_row (GtkListItemFactory *factory, GtkListItem *item)
{
  const StudioChoice *row = gtk_list_item_get_item (item);
  gboolean is_heading = row->kind == CHOICE_HEADING;

  g_object_set (gtk_list_item_get_child (item), "label", row->label, "width-chars", 56, "max-width-chars", 56,
                "margin-start", row->is_nested ? NESTING_PIXELS : 0, "css-classes",
                (const char *[]){ is_heading ? "heading" : NULL, NULL }, NULL);
  gtk_list_item_set_activatable (item, !is_heading);
}

static void
studio_device_chooser_dispose (GObject *object)
{
  StudioDeviceChooser *self = STUDIO_DEVICE_CHOOSER (object);

  self->updating = TRUE;
  g_clear_handle_id (&self->pick_source, g_source_remove);
  g_clear_object (&self->picked);
  g_clear_object (&self->in_use);
  g_clear_object (&self->engine);
  g_clear_object (&self->settings);
  g_clear_object (&self->rows);
  g_clear_pointer (&self->choice, g_free);
  G_OBJECT_CLASS (studio_device_chooser_parent_class)->dispose (object);
}

static void
studio_device_chooser_class_init (StudioDeviceChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_device_chooser_dispose;
  changed_signal =
      g_signal_new ("changed", STUDIO_TYPE_DEVICE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/machines/device-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioDeviceChooser, list);
  gtk_widget_class_bind_template_child (widget_class, StudioDeviceChooser, warning);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, set_up_label);
  gtk_widget_class_bind_template_callback (widget_class, bind_title);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
}

static void
studio_device_chooser_init (StudioDeviceChooser *self)
{
  self->rows = g_list_store_new (STUDIO_TYPE_CHOICE);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_model (self->list, G_LIST_MODEL (self->rows));
  /* Newer GTK names a drop-down after its selected item, which hides what it is for. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

static void
read_choice (StudioDeviceChooser *self)
{
  g_free (self->choice);
  self->choice = g_settings_get_string (self->settings, "device");
  update (self);
}

void
studio_device_chooser_set_up (StudioDeviceChooser *self, Engine *engine, GSettings *settings)
{
  self->engine = g_object_ref (engine);
  self->settings = g_object_ref (settings);
  g_signal_connect_object (engine, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed::device", G_CALLBACK (read_choice), self, G_CONNECT_SWAPPED);
  read_choice (self);
}

void
studio_device_chooser_choose (StudioDeviceChooser *self, const char *device_id)
{
  g_free (self->choice);
  self->choice = g_strdup (device_id);
  g_settings_set_string (self->settings, "device", device_id);
  update (self);
}

const Device *
studio_device_chooser_get_device (StudioDeviceChooser *self)
{
  return self->in_use->device;
}

Machine *
studio_device_chooser_get_machine (StudioDeviceChooser *self)
{
  return self->in_use->machine;
}

const char *
studio_device_chooser_get_query (StudioDeviceChooser *self)
{
  if (self->in_use->device)
    return self->in_use->device->id;
  return machine_get_name (self->in_use->machine) ? self->choice : NULL;
}

gboolean
studio_device_chooser_is_looking (StudioDeviceChooser *self)
{
  return self->in_use->is_looking;
}
