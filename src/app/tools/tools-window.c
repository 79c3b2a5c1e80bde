#include "app/tools/tools-window.h"

#include "app/tools/attribute-page.h"
#include "app/tools/bench-page.h"
#include "app/tools/compare-page.h"
#include "app/tools/doctor-page.h"
#include "app/tools/entry-row.h"
#include "app/tools/report-dialogs.h"

/* A context's memory objects come and go with each run, so its page is read again this often. */
#define CONTEXT_REFRESH_MS 1000
#define TOAST_SECONDS 2

struct _StudioToolsWindow
{
  AdwApplicationWindow parent_instance;

  GtkListView *sidebar;
  GtkSingleSelection *selection;
  AdwToastOverlay *toasts;
  AdwViewStack *pages;
  StudioAttributePage *attribute_page;
  StudioComparePage *compare_page;
  AdwBin *doctor_page, *bench_page;

  Engine *engine;
  StudioInventory *inventory;
  char *wanted_key;   /* NULL until a place is asked for */
  gboolean selecting; /* the selection is changing, but not by the user's hand */
  guint context_timer;
};

G_DEFINE_FINAL_TYPE (StudioToolsWindow, studio_tools_window, ADW_TYPE_APPLICATION_WINDOW)

static const InventoryPlace *
get_selected_place (StudioToolsWindow *self)
{
  const StudioEntry *entry = gtk_single_selection_get_selected_item (self->selection);

  return entry ? studio_inventory_get_place (self->inventory, entry->key) : NULL;
}

static Machine *
dup_selected_machine (StudioToolsWindow *self)
{
  const InventoryPlace *place = get_selected_place (self);

  return place ? machine_ref (place->machine) : engine_get_machine (self->engine, NULL);
}

static gboolean
refresh_context (gpointer window)
{
  StudioToolsWindow *self = window;
  const InventoryPlace *place = get_selected_place (self);

  if (place == NULL || place->kind != PLACE_CONTEXT)
    {
      g_clear_handle_id (&self->context_timer, g_source_remove);
      return G_SOURCE_REMOVE;
    }
  if (gtk_widget_get_mapped (GTK_WIDGET (self->attribute_page)))
    studio_inventory_refresh (self->inventory, place->driver);
  return G_SOURCE_CONTINUE;
}

static void
show_selected_place (StudioToolsWindow *self)
{
  g_autoptr (Machine) machine = dup_selected_machine (self);
  g_autoptr (GPtrArray) reports = studio_inventory_list_reports (self->inventory, machine);

  if (self->context_timer == 0)
    self->context_timer = g_timeout_add (CONTEXT_REFRESH_MS, refresh_context, self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "tools.save-report", reports->len > 0);
  studio_attribute_page_show (self->attribute_page, self->engine,
                              gtk_single_selection_get_selected_item (self->selection), get_selected_place (self));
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

static void
show_attribute_page (StudioToolsWindow *self)
{
  adw_view_stack_set_visible_child_name (self->pages, "attributes");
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
  show_attribute_page (self);
  refresh_context (self);
}

static void
refresh (GtkWidget *window, const char *action, GVariant *parameter)
{
  studio_inventory_refresh (STUDIO_TOOLS_WINDOW (window)->inventory, NULL);
}

static void
show_page (GtkWidget *window, const char *action, GVariant *name)
{
  adw_view_stack_set_visible_child_name (STUDIO_TOOLS_WINDOW (window)->pages, g_variant_get_string (name, NULL));
}

static void
show_toast (GtkWidget *window, const char *action, GVariant *text)
{
  g_autofree char *markup = g_markup_escape_text (g_variant_get_string (text, NULL), -1);
  AdwToast *toast = adw_toast_new (markup);

  adw_toast_set_timeout (toast, TOAST_SECONDS);
  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_overlay_add_toast (STUDIO_TOOLS_WINDOW (window)->toasts, toast);
}

/* The Doctor and the benchmark have no such list, so from there the keys lead to the attributes. */
static StudioEntryList *
show_list (StudioToolsWindow *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self->compare_page)))
    return studio_compare_page_get_list (self->compare_page);
  show_attribute_page (self);
  return studio_attribute_page_get_list (self->attribute_page);
}

static void
search (GtkWidget *window, const char *action, GVariant *parameter)
{
  studio_entry_list_begin_search (show_list (STUDIO_TOOLS_WINDOW (window)));
}

static void
copy_page (GtkWidget *window, const char *action, GVariant *parameter)
{
  studio_entry_list_copy (show_list (STUDIO_TOOLS_WINDOW (window)));
}

static void
save_report (GtkWidget *window, const char *action, GVariant *suffix)
{
  StudioToolsWindow *self = STUDIO_TOOLS_WINDOW (window);
  g_autoptr (Machine) machine = dup_selected_machine (self);

  report_dialog_save (window, self->inventory, self->engine, machine, g_variant_get_string (suffix, NULL));
}

static void
on_report_opened (GtkWidget *window, const char *path, GPtrArray *platforms)
{
  StudioToolsWindow *self = STUDIO_TOOLS_WINDOW (window);

  studio_compare_page_add_report (self->compare_page, path, platforms);
  adw_view_stack_set_visible_child_name (self->pages, "compare");
}

static void
open_report (GtkWidget *window, const char *action, GVariant *parameter)
{
  report_dialog_open (window, on_report_opened);
}

static void
on_inventory_changed (StudioToolsWindow *self)
{
  g_autoptr (GPtrArray) machines = engine_list_machines (self->engine);

  studio_compare_page_show_machines (self->compare_page, machines, self->inventory);
  select_wanted_place (self);
}

/* Made with the window, these two pages would add to the wait for its first frame. */
static GtkWidget *
ensure_page (StudioToolsWindow *self, AdwBin *bin)
{
  if (adw_bin_get_child (bin) == NULL)
    adw_bin_set_child (bin, bin == self->doctor_page ? studio_doctor_page_new (self->engine)
                                                     : studio_bench_page_new (self->engine));
  return adw_bin_get_child (bin);
}

void
studio_tools_window_show_doctor (GtkWindow *window, const char *machine)
{
  StudioToolsWindow *self = STUDIO_TOOLS_WINDOW (window);

  studio_doctor_page_choose (STUDIO_DOCTOR_PAGE (ensure_page (self, self->doctor_page)), machine);
  adw_view_stack_set_visible_child_name (self->pages, "doctor");
}

static void
examine_selected (GtkWidget *window, const char *action, GVariant *parameter)
{
  g_autoptr (Machine) machine = dup_selected_machine (STUDIO_TOOLS_WINDOW (window));

  studio_tools_window_show_doctor (GTK_WINDOW (window), machine_get_name (machine));
}

void
studio_tools_window_show_benchmark (GtkWindow *window)
{
  adw_view_stack_set_visible_child_name (STUDIO_TOOLS_WINDOW (window)->pages, "benchmark");
}

void
studio_tools_window_show_device (GtkWindow *window, const char *device_id)
{
  StudioToolsWindow *self = STUDIO_TOOLS_WINDOW (window);

  g_free (self->wanted_key);
  self->wanted_key = g_strdup (device_id);
  select_wanted_place (self);
  show_attribute_page (self);
}

GtkWindow *
studio_tools_window_new (GtkApplication *application, Engine *engine)
{
  StudioToolsWindow *self = g_object_new (STUDIO_TYPE_TOOLS_WINDOW, "application", application, NULL);

  self->engine = g_object_ref (engine);
  self->inventory = studio_inventory_new (engine);
  gtk_single_selection_set_model (self->selection, studio_inventory_get_entries (self->inventory));
  g_signal_connect_object (self->inventory, "changed", G_CALLBACK (on_inventory_changed), self, G_CONNECT_SWAPPED);
  on_inventory_changed (self);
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
  G_OBJECT_CLASS (studio_tools_window_parent_class)->dispose (object);
}

static void
studio_tools_window_class_init (StudioToolsWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = studio_tools_window_dispose;

  g_type_ensure (STUDIO_TYPE_ATTRIBUTE_PAGE);
  g_type_ensure (STUDIO_TYPE_COMPARE_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tools/tools-window.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, selection);
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, attribute_page);
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, compare_page);
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, doctor_page);
  gtk_widget_class_bind_template_child (widget_class, StudioToolsWindow, bench_page);
  gtk_widget_class_bind_template_callback (widget_class, on_selection_changed);
  gtk_widget_class_bind_template_callback (widget_class, show_attribute_page);
  gtk_widget_class_bind_template_callback (widget_class, ensure_page);

  gtk_widget_class_install_action (widget_class, "tools.refresh", NULL, refresh);
  gtk_widget_class_install_action (widget_class, "tools.page", "s", show_page);
  gtk_widget_class_install_action (widget_class, "tools.examine", NULL, examine_selected);
  gtk_widget_class_install_action (widget_class, "tools.toast", "s", show_toast);
  gtk_widget_class_install_action (widget_class, "tools.search", NULL, search);
  gtk_widget_class_install_action (widget_class, "tools.copy-page", NULL, copy_page);
  gtk_widget_class_install_action (widget_class, "tools.save-report", "s", save_report);
  gtk_widget_class_install_action (widget_class, "tools.open-report", NULL, open_report);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_1, GDK_ALT_MASK, "tools.page", "s", "attributes");
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_2, GDK_ALT_MASK, "tools.page", "s", "compare");
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_3, GDK_ALT_MASK, "tools.page", "s", "doctor");
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_4, GDK_ALT_MASK, "tools.page", "s", "benchmark");
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "tools.search", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK | GDK_SHIFT_MASK, "tools.copy-page",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "tools.save-report", "s", "json");
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_o, GDK_CONTROL_MASK, "tools.open-report", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F5, 0, "tools.refresh", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close", NULL);
}

static void
studio_tools_window_init (StudioToolsWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  studio_entry_row_use_in (self->sidebar);
}
