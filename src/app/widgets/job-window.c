#include "app/widgets/job-window.h"

typedef struct
{
  GCancellable *cancellable; /* of the last job */
  gboolean is_busy, is_closed;
} StudioJobWindowPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (StudioJobWindow, studio_job_window, STUDIO_TYPE_DIALOG_WINDOW)

#define PRIVATE(self) ((StudioJobWindowPrivate *) studio_job_window_get_instance_private (STUDIO_JOB_WINDOW (self)))

typedef struct
{
  StudioJobWindow *window;
  JobUpdateFunc show;
  gpointer update;
  GDestroyNotify free_update;
} Delivery;

static void
set_busy (StudioJobWindow *self, gboolean is_busy)
{
  PRIVATE (self)->is_busy = is_busy;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "job.start", !is_busy);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "job.stop", is_busy);
}

GCancellable *
studio_job_window_begin (StudioJobWindow *self)
{
  g_clear_object (&PRIVATE (self)->cancellable);
  PRIVATE (self)->cancellable = g_cancellable_new ();
  set_busy (self, TRUE);
  return PRIVATE (self)->cancellable;
}

gboolean
studio_job_window_end (StudioJobWindow *self)
{
  if (PRIVATE (self)->is_closed)
    return FALSE;
  set_busy (self, FALSE);
  return TRUE;
}

gboolean
studio_job_window_is_busy (StudioJobWindow *self)
{
  return PRIVATE (self)->is_busy;
}

gboolean
studio_job_window_was_stopped (StudioJobWindow *self)
{
  return g_cancellable_is_cancelled (PRIVATE (self)->cancellable);
}

static gboolean
deliver (gpointer data)
{
  g_autofree Delivery *delivery = data;

  if (!PRIVATE (delivery->window)->is_closed)
    delivery->show (delivery->window, delivery->update);
  delivery->free_update (delivery->update);
  g_object_unref (delivery->window);
  return G_SOURCE_REMOVE;
}

void
studio_job_window_post (StudioJobWindow *self, JobUpdateFunc show, gpointer update, GDestroyNotify free_update)
{
  Delivery delivery = { g_object_ref (self), show, update, free_update };

  /* At a task's own priority, which keeps the order. */
  g_idle_add_full (G_PRIORITY_DEFAULT, deliver, g_memdup2 (&delivery, sizeof delivery), NULL);
}

static void
start (GtkWidget *widget, const char *action, GVariant *unused)
{
  STUDIO_JOB_WINDOW_GET_CLASS (widget)->start (STUDIO_JOB_WINDOW (widget));
}

static void
stop (GtkWidget *widget, const char *action, GVariant *unused)
{
  g_cancellable_cancel (PRIVATE (widget)->cancellable);
}

static void
studio_job_window_unrealize (GtkWidget *widget)
{
  PRIVATE (widget)->is_closed = TRUE;
  g_cancellable_cancel (PRIVATE (widget)->cancellable);
  /* Work that is under way keeps this window for longer than its parent. */
  gtk_window_set_transient_for (GTK_WINDOW (widget), NULL);
  GTK_WIDGET_CLASS (studio_job_window_parent_class)->unrealize (widget);
}

static void
studio_job_window_finalize (GObject *object)
{
  g_clear_object (&PRIVATE (object)->cancellable);
  G_OBJECT_CLASS (studio_job_window_parent_class)->finalize (object);
}

static void
studio_job_window_constructed (GObject *object)
{
  G_OBJECT_CLASS (studio_job_window_parent_class)->constructed (object);
  set_busy (STUDIO_JOB_WINDOW (object), FALSE);
}

static void
studio_job_window_class_init (StudioJobWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = studio_job_window_constructed;
  G_OBJECT_CLASS (klass)->finalize = studio_job_window_finalize;
  widget_class->unrealize = studio_job_window_unrealize;
  gtk_widget_class_install_action (widget_class, "job.start", NULL, start);
  gtk_widget_class_install_action (widget_class, "job.stop", NULL, stop);
}

static void
studio_job_window_init (StudioJobWindow *self)
{
}
