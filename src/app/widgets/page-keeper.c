#include "app/widgets/page-keeper.h"

#include "app/widgets/job-page.h"

struct _StudioPageKeeper
{
  StudioProjectView parent_instance;

  GtkStack *stack;
  GType page_type;
  const char *title;
};

G_DEFINE_FINAL_TYPE (StudioPageKeeper, studio_page_keeper, STUDIO_TYPE_PROJECT_VIEW)

static void
close_page (GtkWidget *page)
{
  studio_job_page_close (page);
  gtk_stack_remove (GTK_STACK (gtk_widget_get_parent (page)), page);
}

GtkWidget *
studio_page_keeper_get_page (StudioPageKeeper *self)
{
  StudioProject *project = studio_project_view_get_project (self);
  GtkWidget *page = gtk_widget_get_first_child (GTK_WIDGET (self->stack));

  while (page && studio_project_view_get_project (page) != project)
    page = gtk_widget_get_next_sibling (page);
  if (page == NULL && project)
    {
      page = g_object_new (self->page_type, "project", project, NULL);
      gtk_accessible_update_property (GTK_ACCESSIBLE (page), GTK_ACCESSIBLE_PROPERTY_LABEL, self->title, -1);
      gtk_stack_add_child (self->stack, page);
      g_signal_connect_object (project, "closed", G_CALLBACK (close_page), page, G_CONNECT_SWAPPED);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->stack), page != NULL);
  if (page)
    gtk_stack_set_visible_child (self->stack, page);
  return page;
}

static void
update (StudioPageKeeper *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    studio_page_keeper_get_page (self);
}

static void
studio_page_keeper_map (GtkWidget *widget)
{
  studio_page_keeper_get_page (STUDIO_PAGE_KEEPER (widget));
  GTK_WIDGET_CLASS (studio_page_keeper_parent_class)->map (widget);
}

static void
studio_page_keeper_class_init (StudioPageKeeperClass *klass)
{
  GTK_WIDGET_CLASS (klass)->map = studio_page_keeper_map;
}

static void
studio_page_keeper_init (StudioPageKeeper *self)
{
  self->stack = g_object_new (GTK_TYPE_STACK, "hhomogeneous", FALSE, "vhomogeneous", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
  g_signal_connect (self, "notify::project", G_CALLBACK (update), NULL);
}

GtkWidget *
studio_page_keeper_new (GType page_type, const char *title)
{
  StudioPageKeeper *self = g_object_new (STUDIO_TYPE_PAGE_KEEPER, NULL);

  self->page_type = page_type;
  self->title = title;
  return GTK_WIDGET (self);
}
