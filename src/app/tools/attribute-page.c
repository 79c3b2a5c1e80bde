#include "app/tools/attribute-page.h"

#include <glib/gi18n.h>

#include "app/tools/attribute-list.h"
#include "app/widgets/connection.h"

struct _StudioAttributePage
{
  AdwBin parent_instance;

  StudioEntryList *list;
  GtkWidget *use_button, *doctor_button;
  GtkButton *switch_button;
  Machine *machine; /* of the place that is shown, or NULL */

  /* What a search looks through; the report is NULL while a message is shown. */
  StudioEntry *entry;
  PlatformReport *report;
  InventoryPlace place;
};

G_DEFINE_FINAL_TYPE (StudioAttributePage, studio_attribute_page, ADW_TYPE_BIN)

static void
update (StudioAttributePage *self)
{
  if (!self->report)
    return;

  g_autoptr (GPtrArray) entries =
      attribute_list_build (self->entry, &self->place, studio_entry_list_get_query (self->list));
  studio_entry_list_show (self->list, self->entry->key, NULL, entries);
}

static void
show_problem (StudioAttributePage *self, const char *icon_name, const char *title, const char *text)
{
  studio_entry_list_show_status (self->list, icon_name, title, text, self->doctor_button);
}

static void
show_machine (StudioAttributePage *self)
{
  g_autofree char *status = connection_describe (self->machine);

  gtk_button_set_label (self->switch_button, connection_get_switch_label (self->machine));
  if (machine_get_name (self->machine))
    studio_entry_list_show_status (self->list, self->entry->icon_name, self->entry->title, status,
                                   GTK_WIDGET (self->switch_button));
  else
    show_problem (self, self->entry->icon_name, self->entry->title,
                  _ ("Its platforms and devices are listed under its name. The Doctor says why one is missing."));
}

static void
on_switch (StudioAttributePage *self)
{
  connection_switch (self->machine);
}

void
studio_attribute_page_show (StudioAttributePage *self, Engine *engine, StudioEntry *entry, const InventoryPlace *place)
{
  g_set_object (&self->entry, entry);
  g_clear_pointer (&self->report, platform_report_unref);
  g_clear_pointer (&self->machine, machine_unref);
  self->machine = place ? machine_ref (place->machine) : NULL;
  gtk_widget_set_visible (self->use_button, place && place->kind == PLACE_DEVICE);

  if (!place && engine_get_failure (engine))
    show_problem (self, "dialog-warning-symbolic", _ ("Cannot List the Drivers"), engine_get_failure (engine));
  else if (!place && engine_is_settled (engine))
    show_problem (
        self, "computer-fail-symbolic", _ ("No OpenCL Drivers"),
        _ ("Install the OpenCL driver for your graphics card, or PoCL to run kernels on the processor. Then refresh."));
  else if (!place || (place->kind == PLACE_DRIVER && !place->problem))
    studio_entry_list_show_status (self->list, "content-loading-symbolic", _ ("Looking for Devices"),
                                   _ ("Each platform appears as soon as its driver answers."), NULL);
  else if (place->kind == PLACE_MACHINE)
    show_machine (self);
  else if (place->kind == PLACE_DRIVER && entry->flags & ENTRY_FAILED)
    show_problem (self, "dialog-warning-symbolic", _ ("The Driver Failed"), place->problem);
  else if (place->kind == PLACE_DRIVER)
    show_problem (self, "dialog-information-symbolic", _ ("No Platforms"), place->problem);
  else if (place->kind == PLACE_CONTEXT && place->report->context_error)
    show_problem (self, "dialog-warning-symbolic", _ ("No Context"), place->report->context_error);
  else
    {
      self->report = platform_report_ref ((PlatformReport *) place->report);
      self->place = *place;
      update (self);
    }
}

StudioEntryList *
studio_attribute_page_get_list (StudioAttributePage *self)
{
  return self->list;
}

static void
on_use (StudioAttributePage *self)
{
  g_autofree char *title = connection_qualify (self->entry->title, machine_get_name (self->machine));
  g_autofree char *text = g_strdup_printf (_ ("Kernels now run on %s"), title);

  if (gtk_widget_activate_action (GTK_WIDGET (self), "app.use-device", "s", self->entry->key))
    gtk_widget_activate_action (GTK_WIDGET (self), "tools.toast", "s", text);
}

static void
studio_attribute_page_dispose (GObject *object)
{
  StudioAttributePage *self = STUDIO_ATTRIBUTE_PAGE (object);

  g_clear_object (&self->entry);
  g_clear_pointer (&self->machine, machine_unref);
  g_clear_pointer (&self->report, platform_report_unref);
  G_OBJECT_CLASS (studio_attribute_page_parent_class)->dispose (object);
}

static void
studio_attribute_page_class_init (StudioAttributePageClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = studio_attribute_page_dispose;
  g_type_ensure (STUDIO_TYPE_ENTRY_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tools/attribute-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioAttributePage, list);
  gtk_widget_class_bind_template_child (widget_class, StudioAttributePage, use_button);
  gtk_widget_class_bind_template_child (widget_class, StudioAttributePage, doctor_button);
  gtk_widget_class_bind_template_child (widget_class, StudioAttributePage, switch_button);
  gtk_widget_class_bind_template_callback (widget_class, on_switch);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_use);
}

static void
studio_attribute_page_init (StudioAttributePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  studio_entry_list_add_control (self->list, self->use_button);
}
