#include "app/widgets/panel.h"

#include <glib/gi18n.h>

#include "app/widgets/job-page.h"
#include "app/widgets/page-keeper.h"

/* Problems come and go while the user types, and the panel should not follow each. */
#define FOLD_DELAY_MS 2000

struct _StudioPanel
{
  StudioProjectView parent_instance;

  GtkWidget *switcher, *fold;
  GtkStack *stack;

  GtkWidget *wanted; /* the page that @reveal_idle will show */
  guint reveal_idle, fold_timer;
  gboolean is_held; /* the user has folded or opened it, which stands until a page asks to be revealed */
};

G_DEFINE_FINAL_TYPE (StudioPanel, studio_panel, STUDIO_TYPE_PROJECT_VIEW)

static gboolean
is_folded (StudioPanel *self)
{
  return !gtk_widget_get_visible (GTK_WIDGET (self->stack));
}

static void
set_folded (StudioPanel *self, gboolean folds, gboolean is_held)
{
  const char *name = folds ? _ ("Open the Panel") : _ ("Fold the Panel Away");

  g_clear_handle_id (&self->fold_timer, g_source_remove);
  self->is_held = is_held;
  if (folds == is_folded (self))
    return;
  gtk_widget_set_visible (GTK_WIDGET (self->stack), !folds);
  (folds ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (self->switcher, "folded");
  gtk_button_set_icon_name (GTK_BUTTON (self->fold), folds ? "pan-up-symbolic" : "pan-down-symbolic");
  gtk_widget_set_tooltip_text (self->fold, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->fold), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_object_notify (G_OBJECT (self), "folded");
}

static void
on_fold_clicked (StudioPanel *self)
{
  set_folded (self, !is_folded (self), TRUE);
}

static void
on_tab_clicked (StudioPanel *self)
{
  set_folded (self, FALSE, TRUE);
}

void
studio_panel_make_foldable (StudioPanel *self)
{
  gtk_widget_set_visible (self->fold, TRUE);
  set_folded (self, TRUE, FALSE);
}

static void
fold_empty (gpointer self)
{
  STUDIO_PANEL (self)->fold_timer = 0;
  set_folded (self, TRUE, FALSE);
}

void
studio_panel_set_filled (StudioPanel *self, const char *id, gboolean is_filled)
{
  gboolean is_in_front = g_strcmp0 (gtk_stack_get_visible_child_name (self->stack), id) == 0;

  if (self->is_held || !gtk_widget_get_visible (self->fold))
    return;
  if (is_filled && (is_in_front || is_folded (self)))
    studio_panel_show (self, id);
  else if (is_in_front && !is_folded (self) && self->fold_timer == 0)
    self->fold_timer = g_timeout_add_once (FOLD_DELAY_MS, fold_empty, self);
}

GtkWidget *
studio_panel_add (StudioPanel *self, const char *id, const char *title, GType type)
{
  GtkWidget *page =
      g_type_is_a (type, STUDIO_TYPE_JOB_PAGE) ? studio_page_keeper_new (type, title) : g_object_new (type, NULL);

  gtk_stack_add_titled (self->stack, page, id, title);
  g_object_bind_property (self, "project", page, "project", G_BINDING_SYNC_CREATE);
  g_signal_connect_swapped (gtk_widget_get_last_child (self->switcher), "clicked", G_CALLBACK (on_tab_clicked), self);
  return page;
}

StudioPanel *
studio_panel_of (gpointer page)
{
  return STUDIO_PANEL (gtk_widget_get_ancestor (page, STUDIO_TYPE_PANEL));
}

GtkWidget *
studio_panel_show (StudioPanel *self, const char *id) /* NOLINT(misc-no-recursion): as deep as the table of pages */
{
  for (GtkWidget *page = gtk_widget_get_first_child (GTK_WIDGET (self->stack)); page;
       page = gtk_widget_get_next_sibling (page))
    {
      GtkWidget *found = page == gtk_stack_get_child_by_name (self->stack, id) ? page
                         : STUDIO_IS_PANEL (page) ? studio_panel_show (STUDIO_PANEL (page), id)
                                                  : NULL;
      if (found == NULL)
        continue;

      gtk_stack_set_visible_child (self->stack, page);
      set_folded (self, FALSE, FALSE);
      return STUDIO_IS_PAGE_KEEPER (found) ? studio_page_keeper_get_page (STUDIO_PAGE_KEEPER (found)) : found;
    }
  return NULL;
}

static gboolean
show_wanted (gpointer data)
{
  StudioPanel *self = data;

  self->reveal_idle = 0;
  studio_panel_show (self, gtk_stack_page_get_name (gtk_stack_get_page (self->stack, g_steal_pointer (&self->wanted))));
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
studio_panel_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, is_folded (STUDIO_PANEL (object)));
}

static void
studio_panel_dispose (GObject *object)
{
  g_clear_handle_id (&STUDIO_PANEL (object)->reveal_idle, g_source_remove);
  g_clear_handle_id (&STUDIO_PANEL (object)->fold_timer, g_source_remove);
  G_OBJECT_CLASS (studio_panel_parent_class)->dispose (object);
}

static void
studio_panel_class_init (StudioPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_panel_dispose;
  G_OBJECT_CLASS (klass)->get_property = studio_panel_get_property;
  g_object_class_install_property (G_OBJECT_CLASS (klass), 1,
                                   g_param_spec_boolean ("folded", NULL, NULL, FALSE, G_PARAM_READABLE));
  g_signal_new ("place-wanted", STUDIO_TYPE_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/widgets/panel.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioPanel, switcher);
  gtk_widget_class_bind_template_child (widget_class, StudioPanel, fold);
  gtk_widget_class_bind_template_child (widget_class, StudioPanel, stack);
  gtk_widget_class_bind_template_callback (widget_class, on_fold_clicked);
}

static void
studio_panel_init (StudioPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_box_layout_set_homogeneous (GTK_BOX_LAYOUT (gtk_widget_get_layout_manager (self->switcher)), FALSE);
}
