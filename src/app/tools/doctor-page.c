#include "app/tools/doctor-page.h"

#include <glib/gi18n.h>

#include "app/tools/problem-card.h"

struct _StudioDoctorPage
{
  AdwBin parent_instance;

  GtkImage *icon;
  GtkLabel *verdict, *advice;
  GtkProgressBar *progress;
  GtkWidget *findings, *checked_group;
  GtkBox *problems, *checked;

  Engine *engine;
  GCancellable *examination; /* the latest; NULL before the first */
};

G_DEFINE_FINAL_TYPE (StudioDoctorPage, studio_doctor_page, ADW_TYPE_BIN)

static void
show_verdict (StudioDoctorPage *self, const char *icon_name, const char *css_class, const char *verdict,
              const char *advice)
{
  gtk_image_set_from_icon_name (self->icon, icon_name);
  gtk_widget_set_css_classes (GTK_WIDGET (self->icon), (const char *[]){ css_class, NULL });
  gtk_label_set_text (self->verdict, verdict);
  gtk_label_set_text (self->advice, advice);
}

static void
empty_box (GtkBox *box)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (box)));)
    gtk_box_remove (box, child);
}

static void
add_checked (StudioDoctorPage *self, GPtrArray *sentences, const char *icon_name, const char *css_class)
{
  for (guint i = 0; i < sentences->len; i++)
    {
      GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
      GtkWidget *icon = gtk_image_new_from_icon_name (icon_name);

      gtk_widget_add_css_class (icon, css_class);
      gtk_box_append (GTK_BOX (row), icon);
      gtk_box_append (GTK_BOX (row), g_object_new (GTK_TYPE_LABEL, "label", sentences->pdata[i], "xalign", 0.0, "wrap",
                                                   TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "selectable", TRUE, NULL));
      gtk_box_append (self->checked, row);
    }
}

static void
show_checkup (StudioDoctorPage *self, const Checkup *checkup)
{
  guint count = checkup->problems->len;
  g_autofree char *found = g_strdup_printf (ngettext ("%u Problem Found", "%u Problems Found", count), count);

  if (count > 0)
    show_verdict (self, "dialog-warning-symbolic", "warning", found,
                  _ ("The Doctor changes nothing itself. Apply a fix, then examine again."));
  else
    show_verdict (self, "object-select-symbolic", "success", _ ("No Problems Found"),
                  _ ("OpenCL works on this machine."));

  empty_box (self->problems);
  for (guint i = 0; i < count; i++)
    gtk_box_append (self->problems, studio_problem_card_new (checkup->problems->pdata[i]));
  gtk_widget_set_visible (GTK_WIDGET (self->problems), count > 0);

  empty_box (self->checked);
  add_checked (self, checkup->passed, "object-select-symbolic", "success");
  add_checked (self, checkup->notes, "dialog-information-symbolic", "dim-label");
  gtk_widget_set_visible (self->checked_group, checkup->passed->len + checkup->notes->len > 0);
}

static void
on_progress (const char *activity, double fraction, gpointer data)
{
  StudioDoctorPage *self = data;

  gtk_label_set_text (self->advice, activity);
  gtk_progress_bar_set_fraction (self->progress, fraction);
}

static void
on_examined (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (Checkup) checkup = doctor_examine_finish (result, NULL);
  if (checkup == NULL) /* It was cancelled, and the page may be gone. */
    return;

  StudioDoctorPage *self = data;
  show_checkup (self, checkup);
  gtk_widget_set_visible (self->findings, TRUE);
}

static void
examine (StudioDoctorPage *self)
{
  g_cancellable_cancel (self->examination);
  g_clear_object (&self->examination);
  self->examination = g_cancellable_new ();

  show_verdict (self, "system-search-symbolic", "dim-label", _ ("Examining…"), _ ("Looking for drivers."));
  gtk_progress_bar_set_fraction (self->progress, 0);
  gtk_widget_set_visible (self->findings, FALSE);
  doctor_examine_async (engine_get_home (self->engine), on_progress, self->examination, on_examined, self);
}

static void
on_examine_again (StudioDoctorPage *self)
{
  engine_refresh (self->engine);
  examine (self);
}

static void
studio_doctor_page_map (GtkWidget *widget)
{
  StudioDoctorPage *self = STUDIO_DOCTOR_PAGE (widget);

  GTK_WIDGET_CLASS (studio_doctor_page_parent_class)->map (widget);
  if (self->examination == NULL)
    examine (self);
}

static void
studio_doctor_page_dispose (GObject *object)
{
  StudioDoctorPage *self = STUDIO_DOCTOR_PAGE (object);

  g_cancellable_cancel (self->examination);
  g_clear_object (&self->examination);
  g_clear_object (&self->engine);
  G_OBJECT_CLASS (studio_doctor_page_parent_class)->dispose (object);
}

static void
studio_doctor_page_class_init (StudioDoctorPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_doctor_page_dispose;
  widget_class->map = studio_doctor_page_map;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tools/doctor-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, icon);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, advice);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, progress);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, findings);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, problems);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, checked_group);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, checked);
  gtk_widget_class_bind_template_callback (widget_class, on_examine_again);
}

static void
studio_doctor_page_init (StudioDoctorPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
studio_doctor_page_new (Engine *engine)
{
  StudioDoctorPage *self = g_object_new (STUDIO_TYPE_DOCTOR_PAGE, NULL);
  self->engine = g_object_ref (engine);
  return GTK_WIDGET (self);
}
