#include "app/widgets/dialog-window.h"

typedef struct
{
  GtkWidget *rows, *header, *title;
} StudioDialogWindowPrivate;

static void buildable_init (GtkBuildableIface *iface);

G_DEFINE_TYPE_WITH_CODE (StudioDialogWindow, studio_dialog_window, ADW_TYPE_WINDOW,
                         G_ADD_PRIVATE (StudioDialogWindow) G_IMPLEMENT_INTERFACE (GTK_TYPE_BUILDABLE, buildable_init))

static void
add_child (GtkBuildable *window, GtkBuilder *builder, GObject *child, const char *type)
{
  StudioDialogWindowPrivate *priv = studio_dialog_window_get_instance_private (STUDIO_DIALOG_WINDOW (window));
  GtkBuildable *parent = GTK_BUILDABLE (type ? priv->header : priv->rows);

  GTK_BUILDABLE_GET_IFACE (parent)->add_child (parent, builder, child, type);
}

static void
buildable_init (GtkBuildableIface *iface)
{
  iface->add_child = add_child;
}

void
studio_dialog_window_set_subtitle (gpointer window, const char *subtitle)
{
  StudioDialogWindowPrivate *priv = studio_dialog_window_get_instance_private (window);

  adw_window_title_set_subtitle (ADW_WINDOW_TITLE (priv->title), subtitle);
}

static void
studio_dialog_window_class_init (StudioDialogWindowClass *klass)
{
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
studio_dialog_window_init (StudioDialogWindow *self)
{
  StudioDialogWindowPrivate *priv = studio_dialog_window_get_instance_private (self);

  priv->title = adw_window_title_new ("", "");
  priv->header = g_object_new (ADW_TYPE_HEADER_BAR, "title-widget", priv->title, NULL);
  priv->rows = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append (GTK_BOX (priv->rows), priv->header);
  adw_window_set_content (ADW_WINDOW (self), priv->rows);
  gtk_window_set_destroy_with_parent (GTK_WINDOW (self), TRUE);
  g_object_bind_property (self, "title", priv->title, "title", G_BINDING_DEFAULT);
}
