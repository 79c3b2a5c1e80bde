#include "app/tools/tools-window.h"

#include <glib/gi18n.h>

#include "app/tools/attribute-list.h"
#include "app/tools/entry-row.h"
#include "app/tools/entry.h"

/* A context's memory objects come and go with each run, so its page is read again this often. */
#define CONTEXT_REFRESH_MS 1000

struct _StudioToolsWindow
{
  AdwApplicationWindow parent_instance;

  GtkListView *sidebar, *attribute_view;
  GtkSingleSelection *selection;
  GListStore *attributes;
  GtkStack *pages;
  AdwStatusPage *status_page;
  AdwWindowTitle *page_title;

  Engine *engine;
  StudioInventory *inventory;
  char *wanted_key; /* NULL until a place is asked for */
  char *shown_key;
  gboolean selecting; /* the selection is changing, but not by the user's hand */
  guint context_timer;
};

G_DEFINE_FINAL_TYPE (StudioToolsWindow, studio_tools_window, ADW_TYPE_APPLICATION_WINDOW)

static void
show_status (StudioToolsWindow *self, const char *icon_name, const char *title, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_status_page_set_icon_name (self->status_page, icon_name);
  adw_status_page_set_title (self->status_page, title);
  adw_status_page_set_description (self->status_page, markup);
  gtk_stack_set_visible_child_name (self->pages, "status");
}

static void
show_attributes (StudioToolsWindow *self, const char *key, const Place *place)
{
  g_autoptr (GPtrArray) entries = attribute_list_build (place);

  /* Another place starts at the top; the same one stays where it is. */
  if (g_strcmp0 (key, self->shown_key) != 0)
    g_list_store_remove_all (self->attributes);
  g_free (self->shown_key);
  self->shown_key = g_strdup (key);
  studio_entry_update_store (self->attributes, entries);
  gtk_stack_set_visible_child_name (self->pages, "attributes");
}

static const Place *
get_selected_place (StudioToolsWindow *self)
{
  const StudioEntry *entry = gtk_single_selection_get_selected_item (self->selection);

  return entry ? studio_inventory_get_place (self->inventory, entry->key) : NULL;
}

static void
show_selected_place (StudioToolsWindow *self)
{
  const StudioEntry *entry = gtk_single_selection_get_selected_item (self->selection);
  const Place *place = get_selected_place (self);
  const char *subtitle = place ? entry->subtitle : NULL;

  if (place && (place->kind == PLACE_CONTEXT || place->kind == PLACE_DEVICE))
    g_variant_lookup (place->report->platform.values, "CL_PLATFORM_NAME", "&s", &subtitle);
  adw_window_title_set_title (self->page_title, place ? entry->title : "");
  adw_window_title_set_subtitle (self->page_title, subtitle ? subtitle : "");

  if (!place && engine_get_failure (self->engine))
    show_status (self, "dialog-warning-symbolic", _("Cannot List the Drivers"), engine_get_failure (self->engine));
  else if (!place && engine_is_settled (self->engine))
    show_status (
        self, "computer-fail-symbolic",
        _("No OpenCL Drivers"),
           _("Install the OpenCL driver for your graphics card, or PoCL to run kernels on the processor. Then start OPCL Studio again."));
  else if (!place || (place->kind == PLACE_DRIVER && !place->problem))
    show_status (self, "content-loading-symbolic",
                 _("Looking for Devices"), _("Each platform appears as soon as its driver answers."));
  else if (place->kind == PLACE_DRIVER && entry->flags & ENTRY_FAILED)
    show_status (self, "dialog-warning-symbolic", _("The Driver Failed"), place->problem);
  else if (place->kind == PLACE_DRIVER)
    show_status (self, "dialog-information-symbolic", _("No Platforms"), place->problem);
  else if (place->kind == PLACE_CONTEXT && place->report->context_error)
    show_status (self, "dialog-warning-symbolic", _("No Context"), place->report->context_error);
  else
    show_attributes (self, entry->key, place);
}

static gboolean
find_entry (StudioToolsWindow *self, const char *key, guint *position)
{
  for (guint i = 0; key && i < g_list_model_get_n_items (G_LIST_MODEL (self->selection)); i++)
    {
      g_autoptr (StudioEntry) entry = g_list_model_get_item (G_LIST_MODEL (self->selection), i);

      if (g_str_equal (entry->key, key))
        {
          *position = i;
          return TRUE;
        }
    }
  return FALSE;
}

/* The place that was asked for, else the default device, else the first. */
static void
select_wanted_place (StudioToolsWindow *self)
{
  g_autoptr (Device) device = engine_get_default_device (self->engine);
  guint position = 0;

  if (!find_entry (self, self->wanted_key, &position) && device)
    find_entry (self, device->id, &position);
  self->selecting = TRUE;
  gtk_single_selection_set_selected (self->selection, position);
  self->selecting = FALSE;
  show_selected_place (self);
}

static gboolean
refresh_context (gpointer window)
{
  StudioToolsWindow *self = window;
  const Place *place = get_selected_place (self);

  if (place && place->kind == PLACE_CONTEXT && gtk_widget_get_mapped (window))
    studio_inventory_refresh (self->inventory, place->driver);
  return G_SOURCE_CONTINUE;
}

static void
on_selection_changed (StudioToolsWindow *self)
{
  const StudioEntry *entry = gtk_single_selection_get_selected_item (self->selection);

  if (self->selecting || !entry)
    return;

  g_free (self->wanted_key);
  self->wanted_key = g_strdup (entry->key);
  show_selected_place (self);
  refresh_context (self);
}

static void
refresh (GtkWidget *window, const char *action, GVariant *parameter)
{
  studio_inventory_refresh (STUDIO_TOOLS_WINDOW (window)->inventory, NULL);
}

void
studio_tools_window_show_device (GtkWindow *window, const char *device_id)
{
  StudioToolsWindow *self = STUDIO_TOOLS_WINDOW (window);

  g_free (self->wanted_key);
  self->wanted_key = g_strdup (device_id);
  select_wanted_place (self);
}

GtkWindow *
studio_tools_window_new (GtkApplication *application, Engine *engine)
{
  StudioToolsWindow *self = g_object_new (STUDIO_TYPE_TOOLS_WINDOW, "application", application, NULL);

  self->engine = g_object_ref (engine);
  self->inventory = studio_inventory_new (engine);
  self->context_timer = g_timeout_add (CONTEXT_REFRESH_MS, refresh_context, self);
  gtk_single_selection_set_model (self->selection, studio_inventory_get_entries (self->inventory));
  g_signal_connect_object (self->inventory, "changed", G_CALLBACK (select_wanted_place), self, G_CONNECT_SWAPPED);
  select_wanted_place (self);
  return GTK_WINDOW (self);
}

static void
studio_tools_window_dispose (GObject *object)
{
  StudioToolsWindow *self = STUDIO_TOOLS_WINDOW (object);

  self->selecting = TRUE;
  g_clear_handle_id (&self->context_timer, g_source_remove);
  g_clear_object (&self->inventory);
  g_clear_object (&self->engine);
  g_clear_pointer (&self->wanted_key, g_free);
  g_clear_pointer (&self->shown_key, g_free);
  G_OBJECT_CLASS (studio_tools_window_parent_class)->dispose (object);
}

static void
studio_tools_window_class_init (StudioToolsWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  G_OBJECT_CLASS (class)->dispose = studio_tools_window_dispose;

  gtk_css_provider_load_from_resource (style, "/org/opcl/Studio/tools/tools.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);

  g_type_ensure (STUDIO_TYPE_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tools/tools-window.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, attribute_view);
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, selection);
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, attributes);
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, status_page);
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, page_title);
  gtk_widget_class_bind_template_callback (widget_class, on_selection_changed);

  gtk_widget_class_install_action (widget_class, "tools.refresh", NULL, refresh);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F5, 0, "tools.refresh", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close", NULL);
}

static void
studio_tools_window_init (StudioToolsWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  studio_entry_row_use_in (self->sidebar);
  studio_entry_row_use_in (self->attribute_view);
}
