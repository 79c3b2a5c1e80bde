#include "app/widgets/job-page.h"

#include <glib/gi18n.h>

#include "app/widgets/labels.h"
#include "app/widgets/start-button.h"
#include "app/widgets/wrap-box.h"

#define MESSAGE_CHARS 28

typedef struct
{
  GtkBox *content, *buttons;
  GtkLabel *message;
  GtkWidget *progress;
  StudioStartButton *button;

  GCancellable *cancellable; /* of the last work */
  gboolean is_busy, is_closed;
} StudioJobPagePrivate;

static void buildable_init (GtkBuildableIface *iface);

G_DEFINE_ABSTRACT_TYPE_WITH_CODE (StudioJobPage, studio_job_page, STUDIO_TYPE_PROJECT_VIEW,
                                  G_ADD_PRIVATE (StudioJobPage)
                                      G_IMPLEMENT_INTERFACE (GTK_TYPE_BUILDABLE, buildable_init))

#define PRIVATE(page) ((StudioJobPagePrivate *) studio_job_page_get_instance_private (STUDIO_JOB_PAGE (page)))

static void
add_child (GtkBuildable *page, GtkBuilder *builder, GObject *child, const char *type)
{
  gtk_box_append (type ? PRIVATE (page)->buttons : PRIVATE (page)->content, GTK_WIDGET (child));
  gtk_widget_insert_before (GTK_WIDGET (PRIVATE (page)->button), GTK_WIDGET (PRIVATE (page)->buttons), NULL);
}

static void
buildable_init (GtkBuildableIface *iface)
{
  iface->add_child = add_child;
}

static void
set_busy (gpointer page, gboolean is_busy)
{
  PRIVATE (page)->is_busy = is_busy;
  gtk_widget_action_set_enabled (page, "job.start", !is_busy);
  studio_start_button_set_stops (PRIVATE (page)->button, is_busy);
  gtk_widget_set_visible (GTK_WIDGET (PRIVATE (page)->button), is_busy || STUDIO_JOB_PAGE_GET_CLASS (page)->start);
  gtk_widget_set_visible (PRIVATE (page)->progress, FALSE);
}

GCancellable *
studio_job_page_begin (gpointer page, const char *activity)
{
  g_clear_object (&PRIVATE (page)->cancellable);
  PRIVATE (page)->cancellable = g_cancellable_new ();
  set_busy (page, TRUE);
  studio_job_add_task (studio_project_view_get_project (page)->job, PRIVATE (page)->cancellable, activity);
  return PRIVATE (page)->cancellable;
}

gboolean
studio_job_page_end (gpointer page)
{
  if (PRIVATE (page)->is_closed)
    return FALSE;
  set_busy (page, FALSE);
  studio_job_remove_task (studio_project_view_get_project (page)->job, PRIVATE (page)->cancellable);
  return TRUE;
}

gboolean
studio_job_page_is_busy (gpointer page)
{
  return PRIVATE (page)->is_busy;
}

gboolean
studio_job_page_is_closed (gpointer page)
{
  return PRIVATE (page)->is_closed;
}

gboolean
studio_job_page_was_stopped (gpointer page)
{
  return g_cancellable_is_cancelled (PRIVATE (page)->cancellable);
}

void
studio_job_page_say (gpointer page, const char *message)
{
  label_show_text (PRIVATE (page)->message, message);
}

void
studio_job_page_set_progress (gpointer page, double fraction)
{
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (PRIVATE (page)->progress), MIN (fraction, 1));
  gtk_widget_set_visible (PRIVATE (page)->progress, PRIVATE (page)->is_busy);
}

static void
start (GtkWidget *page, const char *action, GVariant *unused)
{
  STUDIO_JOB_PAGE_GET_CLASS (page)->start (STUDIO_JOB_PAGE (page));
}

static void
stop (GtkWidget *page, const char *action, GVariant *unused)
{
  if (PRIVATE (page)->is_busy)
    g_cancellable_cancel (PRIVATE (page)->cancellable);
}

void
studio_job_page_close (gpointer page)
{
  stop (page, NULL, NULL);
  PRIVATE (page)->is_closed = TRUE;
  studio_project_disconnect (studio_project_view_get_project (page), page);
}

static void
studio_job_page_constructed (GObject *object)
{
  G_OBJECT_CLASS (studio_job_page_parent_class)->constructed (object);
  studio_start_button_set_up (
      PRIVATE (object)->button,
      (ButtonFace){ _ ("St_art"), "job.start", STUDIO_JOB_PAGE_GET_CLASS (object)->start_tooltip },
      (ButtonFace){ _ ("Stop"), "job.stop" });
  set_busy (object, FALSE);
}

static void
studio_job_page_finalize (GObject *object)
{
  g_clear_object (&PRIVATE (object)->cancellable);
  G_OBJECT_CLASS (studio_job_page_parent_class)->finalize (object);
}

static void
studio_job_page_class_init (StudioJobPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = studio_job_page_constructed;
  G_OBJECT_CLASS (klass)->finalize = studio_job_page_finalize;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_install_action (widget_class, "job.start", NULL, start);
  gtk_widget_class_install_action (widget_class, "job.stop", NULL, stop);
}

static void
studio_job_page_init (StudioJobPage *self)
{
  StudioJobPagePrivate *priv = PRIVATE (self);
  GtkBox *rows = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
  GtkWidget *bar = g_object_new (STUDIO_TYPE_WRAP_BOX, "css-classes", (const char *[]){ "job-bar", NULL }, NULL);

  priv->content = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "vexpand", TRUE, NULL);
  priv->message = GTK_LABEL (label_new_wrapped ("", "body"));
  priv->progress = gtk_progress_bar_new ();
  priv->buttons = g_object_new (GTK_TYPE_BOX, "spacing", 6, "valign", GTK_ALIGN_CENTER, NULL);
  priv->button = g_object_new (STUDIO_TYPE_START_BUTTON, NULL);
  g_object_set (priv->message, "hexpand", TRUE, "width-chars", MESSAGE_CHARS, "lines", 5, "ellipsize",
                PANGO_ELLIPSIZE_END, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (priv->progress), GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Progress"), -1);
  gtk_widget_add_css_class (priv->progress, "osd");

  gtk_box_append (priv->buttons, GTK_WIDGET (priv->button));
  gtk_widget_set_parent (GTK_WIDGET (priv->message), bar);
  gtk_widget_set_parent (GTK_WIDGET (priv->buttons), bar);
  gtk_box_append (rows, GTK_WIDGET (priv->content));
  gtk_box_append (rows, priv->progress);
  gtk_box_append (rows, bar);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (rows));
}
