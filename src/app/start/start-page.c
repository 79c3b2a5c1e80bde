#include "app/start/start-page.h"

#include <glib/gi18n.h>

#include "app/examples/examples.h"
#include "app/examples/gallery.h"
#include "app/widgets/rows.h"
#include "app/widgets/wrap-box.h"
#include "engine/doctor/doctor.h"

#define MAX_RECENT 4
#define MAX_DEVICES 3

struct _StudioStartPage
{
  AdwBin parent_instance;

  GtkBox *learn, *templates, *devices, *verdict, *recent;
  GtkFlowBox *gallery;

  Engine *engine;
  GSettings *settings;
  GCancellable *examination;
  FrameQueue cards;
};

G_DEFINE_FINAL_TYPE (StudioStartPage, studio_start_page, ADW_TYPE_BIN)

static GtkWidget *
make_line (const char *text, const char *const *css_classes)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  return g_object_new (GTK_TYPE_LABEL, "label", valid, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                       "max-width-chars", 1, "css-classes", css_classes, NULL);
}

/* A button with a line of detail under its title. @target may be NULL. */
static GtkWidget *
add_row (GtkBox *list, const char *title, const char *detail, const char *action, const char *target)
{
  GtkBox *lines = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", lines, "has-frame", FALSE, NULL);

  gtk_box_append (lines, make_line (title, (const char *[]){ NULL }));
  gtk_box_append (lines, make_line (detail, (const char *[]){ "caption", "dim-label", NULL }));
  if (target)
    gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  gtk_label_get_text (GTK_LABEL (gtk_widget_get_first_child (GTK_WIDGET (lines)))), -1);
  gtk_box_append (list, button);
  return button;
}

static void
list_course (StudioStartPage *self)
{
  rows_clear_box (self->learn);
  add_row (self->learn,
           g_settings_get_boolean (self->settings, "course-begun") ? _ ("Go On with the Course") : _ ("Start Lesson 1"),
           _ ("A course in OpenCL that checks your work"), "win.learn", NULL);
  add_row (self->learn, _ ("Help"), _ ("The manual of this app"), "win.help", NULL);
  add_row (self->learn, _ ("OpenCL Reference"), _ ("The language and its built-in functions"), "win.reference", NULL);
}

static void
list_templates (StudioStartPage *self)
{
  for (const Example *template = templates; template->name; template ++)
    {
      g_autoptr (GString) title = g_string_new (_ (template->title));
      g_string_replace (title, "_", "", 0);
      add_row (self->templates, title->str, _ (template->explanation), "win.example", template->name);
    }
}

static void
list_recent (StudioStartPage *self)
{
  g_auto (GStrv) uris = g_settings_get_strv (self->settings, "recent-files");

  rows_clear_box (self->recent);
  for (guint i = 0; uris[i] && i < MAX_RECENT; i++)
    {
      g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);
      g_autofree char *name = g_filename_display_basename (path ?: uris[i]), *folder = g_path_get_dirname (path ?: "");
      g_autofree char *place = g_filename_display_basename (folder);
      add_row (self->recent, name, place, "win.open-uri", uris[i]);
    }
  if (uris[0] == NULL)
    add_row (self->recent, _ ("Open…"), _ ("A kernel, an experiment or a picture"), "win.open", NULL);
}

static void
list_devices (StudioStartPage *self)
{
  g_autoptr (GPtrArray) devices = engine_list_devices (self->engine);

  rows_clear_box (self->devices);
  for (guint i = 0; i < MIN (devices->len, MAX_DEVICES); i++)
    {
      const Device *device = devices->pdata[i];
      add_row (self->devices, device->title, device->platform, "win.tools", NULL);
    }
}

static void
show_verdict (StudioStartPage *self, const char *verdict, const char *css_class)
{
  rows_clear_box (self->verdict);
  gtk_widget_add_css_class (
      add_row (self->verdict, verdict, _ ("The Doctor’s verdict on this machine"), "win.doctor", NULL), css_class);
}

static void
on_examined (GObject *source, GAsyncResult *result, gpointer self)
{
  g_autoptr (Checkup) checkup = doctor_examine_finish (result, NULL);
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result)))) /* The page may be gone. */
    return;

  guint count = checkup ? checkup->problems->len : 0;
  g_autofree char *found = g_strdup_printf (ngettext ("%u Problem Found", "%u Problems Found", count), count);

  if (checkup && count == 0)
    show_verdict (self, _ ("No Problems Found"), "success");
  else
    show_verdict (self, checkup ? found : _ ("Cannot Examine the Machine"), "warning");
}

static void
stop_examining (StudioStartPage *self)
{
  g_cancellable_cancel (self->examination);
  g_clear_object (&self->examination);
}

static void
studio_start_page_map (GtkWidget *widget)
{
  StudioStartPage *self = STUDIO_START_PAGE (widget);

  show_verdict (self, _ ("Examining…"), "flat");
  GTK_WIDGET_CLASS (studio_start_page_parent_class)->map (widget);
  self->examination = g_cancellable_new ();
  doctor_examine_async (engine_get_home (self->engine), NULL, self->examination, on_examined, self);
}

/* The Doctor's kernels would take cores from the user's. */
static void
studio_start_page_unmap (GtkWidget *widget)
{
  stop_examining (STUDIO_START_PAGE (widget));
  GTK_WIDGET_CLASS (studio_start_page_parent_class)->unmap (widget);
}

static void
studio_start_page_dispose (GObject *object)
{
  StudioStartPage *self = STUDIO_START_PAGE (object);

  stop_examining (self);
  frame_queue_clear (&self->cards);
  g_clear_object (&self->engine);
  g_clear_object (&self->settings);
  G_OBJECT_CLASS (studio_start_page_parent_class)->dispose (object);
}

static void
studio_start_page_class_init (StudioStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_start_page_dispose;
  widget_class->map = studio_start_page_map;
  widget_class->unmap = studio_start_page_unmap;
  g_type_ensure (STUDIO_TYPE_WRAP_BOX);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/start/start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioStartPage, learn);
  gtk_widget_class_bind_template_child (widget_class, StudioStartPage, templates);
  gtk_widget_class_bind_template_child (widget_class, StudioStartPage, devices);
  gtk_widget_class_bind_template_child (widget_class, StudioStartPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, StudioStartPage, recent);
  gtk_widget_class_bind_template_child (widget_class, StudioStartPage, gallery);
}

static void
studio_start_page_init (StudioStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
studio_start_page_new (Engine *engine, GSettings *settings)
{
  StudioStartPage *self = g_object_new (STUDIO_TYPE_START_PAGE, NULL);

  self->engine = g_object_ref (engine);
  self->settings = g_object_ref (settings);
  g_signal_connect_object (engine, "changed", G_CALLBACK (list_devices), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed::course-begun", G_CALLBACK (list_course), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (settings, "changed::recent-files", G_CALLBACK (list_recent), self, G_CONNECT_SWAPPED);
  list_course (self);
  list_templates (self);
  list_devices (self);
  list_recent (self);
  gallery_fill (self->gallery, &self->cards);
  return GTK_WIDGET (self);
}
