#include "app/editor/live/hover.h"

#include "app/editor/live/card.h"

struct _StudioHover
{
  GObject parent_instance;

  StudioChecker *checker;
};

typedef struct
{
  GtkSourceHoverContext *context;
  GtkSourceHoverDisplay *display;
} Target;

static void
target_free (gpointer data)
{
  g_autofree Target *self = data;
  g_object_unref (self->context);
  g_object_unref (self->display);
}

static void
on_answered (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_autoptr (Hover) hover = question_ask_finish (result);
  StudioHover *self = g_task_get_source_object (task);
  const Target *target = g_task_get_task_data (task);
  GtkTextIter place;

  if (g_task_return_error_if_cancelled (task))
    return;

  gboolean has_place = gtk_source_hover_context_get_iter (target->context, &place);
  GtkWidget *card = has_place ? card_new (self->checker, &place, hover) : NULL;
  if (card == NULL)
    {
      g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "Nothing to show");
      return;
    }
  gtk_source_hover_display_append (target->display, card);
  g_task_return_boolean (task, TRUE);
}

static void
populate_async (GtkSourceHoverProvider *provider, GtkSourceHoverContext *context, GtkSourceHoverDisplay *display,
                GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (provider, cancellable, callback, data);
  Target target = { g_object_ref (context), g_object_ref (display) };
  GtkTextIter place;

  g_task_set_task_data (task, g_memdup2 (&target, sizeof target), target_free);
  gtk_source_hover_context_get_iter (context, &place);
  studio_checker_ask_async (STUDIO_HOVER (provider)->checker, TOPIC_HOVER, &place, cancellable, on_answered, task);
}

static gboolean
populate_finish (GtkSourceHoverProvider *provider, GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

static void
provider_init (GtkSourceHoverProviderInterface *interface)
{
  interface->populate_async = populate_async;
  interface->populate_finish = populate_finish;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (StudioHover, studio_hover, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_HOVER_PROVIDER, provider_init))

static void
studio_hover_finalize (GObject *object)
{
  g_object_unref (STUDIO_HOVER (object)->checker);
  G_OBJECT_CLASS (studio_hover_parent_class)->finalize (object);
}

static void
studio_hover_class_init (StudioHoverClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_hover_finalize;
}

static void
studio_hover_init (StudioHover *self)
{
}

GtkSourceHoverProvider *
studio_hover_new (StudioChecker *checker)
{
  StudioHover *self = g_object_new (STUDIO_TYPE_HOVER, NULL);
  self->checker = g_object_ref (checker);
  return GTK_SOURCE_HOVER_PROVIDER (self);
}
