#include "app/widgets/panel.h"

struct _StudioPanel
{
  StudioProjectView parent_instance;

  GtkWidget *switcher;
  GtkStack *stack;

  GtkWidget *wanted; /* the page that @reveal_idle will show */
  guint reveal_idle;
};

G_DEFINE_FINAL_TYPE (StudioPanel, studio_panel, STUDIO_TYPE_PROJECT_VIEW)

void
studio_panel_add (StudioPanel *self, const char *id, const char *title, GType type)
{
  GtkWidget *page = g_object_new (type, NULL);

  gtk_stack_add_titled (self->stack, page, id, title);
  g_object_bind_property (self, "project", page, "project", G_BINDING_SYNC_CREATE);

  /* All the titles would not fit beside a lesson, so each but the first may be shortened. */
  for (GtkWidget *tab = gtk_widget_get_first_child (self->switcher); (tab = gtk_widget_get_next_sibling (tab));)
    gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (tab))), PANGO_ELLIPSIZE_END);
}

StudioPanel *
studio_panel_of (gpointer page)
{
  return STUDIO_PANEL (gtk_widget_get_ancestor (page, STUDIO_TYPE_PANEL));
}

static gboolean
show_wanted (gpointer data)
{
  StudioPanel *self = data;

  self->reveal_idle = 0;
  gtk_stack_set_visible_child (self->stack, g_steal_pointer (&self->wanted));
  return G_SOURCE_REMOVE;
}

void
studio_panel_reveal (StudioPanel *self, const char *id)
{
  GtkWidget *page = gtk_stack_get_child_by_name (self->stack, id);

  for (GtkWidget *left = page; left; left = gtk_widget_get_prev_sibling (left))
    if (left == self->wanted)
      return;
  self->wanted = page;
  g_clear_handle_id (&self->reveal_idle, g_source_remove);
  self->reveal_idle = g_idle_add_full (G_PRIORITY_HIGH, show_wanted, self, NULL);
}

void
studio_panel_set_title (StudioPanel *self, const char *id, const char *title)
{
  gtk_stack_page_set_title (gtk_stack_get_page (self->stack, gtk_stack_get_child_by_name (self->stack, id)), title);
}

static void
studio_panel_dispose (GObject *object)
{
  g_clear_handle_id (&STUDIO_PANEL (object)->reveal_idle, g_source_remove);
  G_OBJECT_CLASS (studio_panel_parent_class)->dispose (object);
}

static void
studio_panel_class_init (StudioPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_panel_dispose;
  g_signal_new ("place-wanted", STUDIO_TYPE_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/widgets/panel.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioPanel, switcher);
  gtk_widget_class_bind_template_child (widget_class, StudioPanel, stack);
}

static void
studio_panel_init (StudioPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_box_layout_set_homogeneous (GTK_BOX_LAYOUT (gtk_widget_get_layout_manager (self->switcher)), FALSE);
}
