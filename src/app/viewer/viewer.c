#include "app/viewer/viewer.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/viewer/image-view.h"
#include "app/viewer/table-view.h"

/* A buffer starts in the last view that suits it, or else in the first. */
static const struct
{
  const char *id, *label;
  GType (*get_type) (void);
  gboolean (*suits) (const Array *array);
} view_kinds[] = {
  { "table", N_ ("Table"), studio_table_view_get_type },
  { "image", N_ ("Image"), studio_image_view_get_type, studio_image_view_suits },
};

#define N_KINDS G_N_ELEMENTS (view_kinds)

/* What is kept of the buffer of one name, from one result to the next. */
typedef struct
{
  StudioView *views[N_KINDS]; /* made when first shown */
  const char *chosen_kind;    /* NULL until the user picks one */
} Page;

struct _StudioViewer
{
  GtkWidget parent_instance;

  GtkStack *states;
  AdwStatusPage *empty_page;
  GtkDropDown *chooser;
  GtkStringList *names;
  GtkLabel *type_label, *statistics_label;
  AdwBin *controls_bin, *view_bin;
  GtkBox *switcher;

  GSimpleAction *view_action;
  Result *result;
  const ResultBuffer *buffer;
  char *chosen_name; /* NULL until the user picks a buffer */
  GHashTable *pages; /* buffer's name → Page */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (StudioViewer, studio_viewer, GTK_TYPE_WIDGET)

static void
page_free (gpointer data)
{
  Page *page = data;

  for (guint kind = 0; kind < N_KINDS; kind++)
    g_clear_object (&page->views[kind]);
  g_free (page);
}

static Page *
get_page (StudioViewer *self)
{
  Page *page = g_hash_table_lookup (self->pages, self->buffer->name);

  if (!page)
    {
      page = g_new0 (Page, 1);
      g_hash_table_insert (self->pages, g_strdup (self->buffer->name), page);
    }
  return page;
}

static guint
count_buffers (StudioViewer *self)
{
  return self->result ? self->result->buffers->len : 0;
}

static const ResultBuffer *
get_buffer_at (StudioViewer *self, guint position)
{
  return &g_array_index (self->result->buffers, ResultBuffer, position);
}

static guint
find_buffer (StudioViewer *self, const char *name)
{
  for (guint i = 0; i < count_buffers (self); i++)
    if (g_strcmp0 (get_buffer_at (self, i)->name, name) == 0)
      return i;
  return GTK_INVALID_LIST_POSITION;
}

static guint
choose_buffer (StudioViewer *self)
{
  guint chosen = find_buffer (self, self->chosen_name);

  if (chosen != GTK_INVALID_LIST_POSITION)
    return chosen;
  for (guint i = count_buffers (self); i-- > 0;)
    if (get_buffer_at (self, i)->changed)
      return i;
  return count_buffers (self) - 1;
}

static guint
choose_kind (const Page *page, const Array *array)
{
  for (guint kind = N_KINDS - 1; kind > 0; kind--)
    if (page->chosen_kind ? page->chosen_kind == view_kinds[kind].id
                          : view_kinds[kind].suits && view_kinds[kind].suits (array))
      return kind;
  return 0;
}

static char *
describe_type (const Array *array)
{
  GString *text = g_string_new (array->type->name);

  for (guint axis = 0; axis < array->shape.rank; axis++)
    g_string_append_printf (text, "%s%zu", axis > 0 ? " × " : ", ", array->shape.sizes[axis]);
  return g_string_free (text, FALSE);
}

static char *
describe_statistics (const Statistics *statistics)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *nan = g_strdup_printf (_ ("NaN %zu"), statistics->n_nan);
  g_autofree char *inf = g_strdup_printf (_ ("infinite %zu"), statistics->n_inf);
  char mean[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *range = g_strdup_printf (_ ("min %s   max %s   mean %s"), statistics->min_text, statistics->max_text,
                                            g_ascii_formatd (mean, sizeof mean, "%.7g", statistics->mean));

  /* The counts come first, since a narrow window cuts off the end. */
  if (statistics->n_nan > 0)
    g_strv_builder_add (builder, nan);
  if (statistics->n_inf > 0)
    g_strv_builder_add (builder, inf);
  if (statistics->n_finite > 0)
    g_strv_builder_add (builder, range);

  g_auto (GStrv) parts = g_strv_builder_end (builder);
  return g_strjoinv ("   ", parts);
}

static void
show_view (StudioViewer *self)
{
  Page *page = get_page (self);
  guint kind = choose_kind (page, self->buffer->data);

  if (!page->views[kind])
    {
      page->views[kind] = g_object_ref_sink (g_object_new (view_kinds[kind].get_type (), NULL));
      studio_view_set_buffer (page->views[kind], self->buffer);
    }
  adw_bin_set_child (self->view_bin, GTK_WIDGET (page->views[kind]));
  adw_bin_set_child (self->controls_bin, studio_view_get_controls (page->views[kind]));
  g_simple_action_set_state (self->view_action, g_variant_new_string (view_kinds[kind].id));
}

static void
show_buffer (StudioViewer *self, guint position)
{
  self->buffer = get_buffer_at (self, position);

  g_autofree char *type = describe_type (self->buffer->data);
  g_autofree char *statistics = describe_statistics (&self->buffer->statistics);

  gtk_label_set_text (self->type_label, type);
  gtk_label_set_text (self->statistics_label, statistics);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->statistics_label), statistics);
  show_view (self);
}

static void
on_buffer_chosen (StudioViewer *self)
{
  if (self->updating || !self->buffer)
    return;

  show_buffer (self, gtk_drop_down_get_selected (self->chooser));
  g_free (self->chosen_name);
  self->chosen_name = g_strdup (self->buffer->name);
}

static void
on_view_chosen (StudioViewer *self, GVariant *id)
{
  if (!self->buffer)
    return;

  for (guint kind = 0; kind < N_KINDS; kind++)
    if (g_str_equal (view_kinds[kind].id, g_variant_get_string (id, NULL)))
      get_page (self)->chosen_kind = view_kinds[kind].id;
  show_view (self);
}

/* Gives a page's views their new buffer, so that none keeps an old one alive; TRUE if there is none any more. */
static gboolean
update_page (gpointer name, gpointer value, gpointer viewer)
{
  Page *page = value;
  guint position = find_buffer (viewer, name);

  if (position == GTK_INVALID_LIST_POSITION)
    return TRUE;
  for (guint kind = 0; kind < N_KINDS; kind++)
    if (page->views[kind])
      studio_view_set_buffer (page->views[kind], get_buffer_at (viewer, position));
  return FALSE;
}

/* Names that stay are left alone, so that an open chooser is not disturbed. */
static void
update_names (StudioViewer *self)
{
  guint kept = 0;

  while (kept < count_buffers (self)
         && g_strcmp0 (gtk_string_list_get_string (self->names, kept), get_buffer_at (self, kept)->name) == 0)
    kept++;
  gtk_string_list_splice (self->names, kept, g_list_model_get_n_items (G_LIST_MODEL (self->names)) - kept, NULL);
  for (guint i = kept; i < count_buffers (self); i++)
    gtk_string_list_append (self->names, get_buffer_at (self, i)->name);
}

static void
show_empty_state (StudioViewer *self)
{
  gboolean ran = self->result && self->result->step_ms->len > 0;

  adw_bin_set_child (self->view_bin, NULL);
  adw_bin_set_child (self->controls_bin, NULL);
  adw_status_page_set_title (self->empty_page, ran ? _ ("No Buffers") : _ ("No Results Yet"));
  adw_status_page_set_description (self->empty_page,
                                   ran ? _ ("Give the kernel a global pointer to write to, and its values appear here.")
                                       : _ ("Run a kernel to see its buffers here."));
}

void
studio_viewer_set_result (StudioViewer *self, Result *result)
{
  g_return_if_fail (STUDIO_IS_VIEWER (self));

  g_autoptr (Result) old = self->result;

  self->result = result ? result_ref (result) : NULL;
  self->buffer = NULL;
  self->updating = TRUE;
  g_hash_table_foreach_remove (self->pages, update_page, self);
  update_names (self);
  if (count_buffers (self) > 0)
    {
      gtk_drop_down_set_selected (self->chooser, choose_buffer (self));
      show_buffer (self, choose_buffer (self));
    }
  else
    show_empty_state (self);
  gtk_stack_set_visible_child_name (self->states, self->buffer ? "buffer" : "empty");
  self->updating = FALSE;
}

const ResultBuffer *
studio_viewer_get_buffer (StudioViewer *self)
{
  g_return_val_if_fail (STUDIO_IS_VIEWER (self), NULL);

  return self->buffer;
}

GtkWidget *
studio_viewer_new (void)
{
  return g_object_new (STUDIO_TYPE_VIEWER, NULL);
}

static void
studio_viewer_dispose (GObject *object)
{
  StudioViewer *self = STUDIO_VIEWER (object);

  self->buffer = NULL;
  gtk_widget_dispose_template (GTK_WIDGET (self), STUDIO_TYPE_VIEWER);
  g_clear_object (&self->view_action);
  g_clear_pointer (&self->pages, g_hash_table_unref);
  g_clear_pointer (&self->result, result_unref);
  g_clear_pointer (&self->chosen_name, g_free);
  G_OBJECT_CLASS (studio_viewer_parent_class)->dispose (object);
}

static void
studio_viewer_class_init (StudioViewerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  G_OBJECT_CLASS (class)->dispose = studio_viewer_dispose;

  gtk_css_provider_load_from_resource (style, "/org/opcl/Studio/viewer/viewer.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (), GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);

  g_type_ensure (STUDIO_TYPE_VIEW);
  gtk_widget_class_set_css_name (widget_class, "viewer");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/viewer/viewer.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, states);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, empty_page);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, chooser);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, names);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, type_label);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, statistics_label);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, controls_bin);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, view_bin);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, switcher);
  gtk_widget_class_bind_template_callback (widget_class, on_buffer_chosen);
}

static void
studio_viewer_init (StudioViewer *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  /* Newer GTK names a drop-down after its selected item, which hides what it is for. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (self->chooser), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  self->pages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, page_free);

  self->view_action = g_simple_action_new_stateful ("view", G_VARIANT_TYPE_STRING, g_variant_new_string (""));
  g_signal_connect_swapped (self->view_action, "change-state", G_CALLBACK (on_view_chosen), self);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->view_action));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "viewer", G_ACTION_GROUP (actions));

  for (guint kind = 0; kind < N_KINDS; kind++)
    {
      GtkWidget *button = gtk_toggle_button_new_with_label (_ (view_kinds[kind].label));

      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", view_kinds[kind].id);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "viewer.view");
      gtk_box_append (self->switcher, button);
    }
  show_empty_state (self);
}
