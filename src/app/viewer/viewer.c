#include "app/viewer/viewer.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "app/viewer/baseline.h"
#include "app/viewer/buffer-page.h"
#include "app/viewer/buffer-strip.h"
#include "app/viewer/companions.h"
#include "app/viewer/saving.h"
#include "app/viewer/shown-buffer.h"
#include "app/viewer/slice-button.h"
#include "app/viewer/table-view.h"
#include "app/widgets/labels.h"
#include "app/widgets/wrap-box.h"

struct _StudioViewer
{
  GtkWidget parent_instance;

  GtkStack *states;
  AdwStatusPage *empty_page;
  StudioBufferStrip *strip;
  GtkWidget *strip_box, *side_button, *picture_button;
  StudioSliceButton *slice_button;
  GtkLabel *name_label, *statistics_label, *changes_label, *problem_label;
  GtkWidget *changes_bar, *finder;
  GtkMenuButton *save_button;
  AdwToastOverlay *toasts;
  AdwBin *controls_bin;
  StudioSideBySide *panes;
  GtkBox *switcher;

  GActionMap *actions;
  Result *result;
  const ResultBuffer *buffer;
  char *chosen_name; /* NULL until the user picks a buffer */
  GHashTable *pages; /* buffer's name → BufferPage */
  Companions companions;

  Baseline *baseline;
  ShownBuffer *shown;  /* what is on view; it lags behind @buffer while the next is completed */
  gboolean completing; /* one ShownBuffer at a time, so that fast results neither pile up nor starve the view */
  gboolean outdated;   /* something changed while completing */
  gssize wanted_index; /* the element to show once @shown is complete, or -1 */
  GCancellable *search;
};

G_DEFINE_FINAL_TYPE (StudioViewer, studio_viewer, GTK_TYPE_WIDGET)

static BufferPage *
get_page (StudioViewer *self, const char *name)
{
  BufferPage *page = g_hash_table_lookup (self->pages, name);

  if (!page)
    {
      page = g_new0 (BufferPage, 1);
      g_hash_table_insert (self->pages, g_strdup (name), page);
    }
  return page;
}

static GSimpleAction *
get_action (StudioViewer *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (self->actions, name));
}

static gboolean
is_on (StudioViewer *self, const char *name)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (get_action (self, name)));

  return g_variant_get_boolean (state);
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

  return chosen != GTK_INVALID_LIST_POSITION ? chosen : result_find_output (self->result);
}

static StudioView *
show_view (StudioViewer *self)
{
  BufferPage *page = get_page (self, self->shown->buffer.name);
  guint kind = buffer_page_show (page, self->shown);

  companions_show (&self->companions, self->panes, page->views[kind], self->result, self->shown, &page->slice);
  adw_bin_set_child (self->controls_bin, studio_view_get_controls (page->views[kind]));
  g_simple_action_set_state (get_action (self, "view"), g_variant_new_string (view_kinds[kind].id));
  gtk_widget_set_visible (self->picture_button, g_str_equal (view_kinds[kind].id, "image"));
  return page->views[kind];
}

static StudioTableView *
show_table (StudioViewer *self)
{
  buffer_page_choose (get_page (self, self->shown->buffer.name), view_kinds[TABLE_KIND].id);
  return STUDIO_TABLE_VIEW (show_view (self));
}

/* Takes @shown. */
static void
show_shown (StudioViewer *self, ShownBuffer *shown)
{
  g_autoptr (ShownBuffer) old = self->shown;
  g_autofree char *statistics = shown_buffer_describe_statistics (shown);
  g_autofree char *changes = baseline_describe (self->baseline, self->buffer, shown->n_different, shown->data->count);

  self->shown = shown;
  g_cancellable_cancel (self->search);
  gtk_label_set_text (self->name_label, shown->buffer.name);
  gtk_label_set_text (self->statistics_label, statistics);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->statistics_label), statistics);
  gtk_widget_set_visible (self->finder, shown->buffer.statistics.n_nan + shown->buffer.statistics.n_inf > 0);
  gtk_label_set_text (self->changes_label, changes);
  gtk_widget_set_visible (self->changes_bar, is_on (self, "compare"));
  label_show_error (self->problem_label, shown->error);
  g_simple_action_set_enabled (get_action (self, "next-change"), shown->n_different > 0);
  g_simple_action_set_enabled (get_action (self, "previous-change"), shown->n_different > 0);
  show_view (self);
  if (self->wanted_index >= 0 && !self->outdated)
    {
      studio_table_view_set_position (show_table (self), self->wanted_index * shown->data->type->n_components);
      self->wanted_index = -1;
    }
}

static void update_shown (StudioViewer *self);

static void
on_shown_buffer_completed (GObject *viewer, GAsyncResult *result, gpointer unused)
{
  StudioViewer *self = STUDIO_VIEWER (viewer);
  g_autoptr (ShownBuffer) shown = shown_buffer_complete_finish (result);

  self->completing = FALSE;
  if (self->buffer && g_str_equal (self->buffer->name, shown->buffer.name))
    show_shown (self, g_steal_pointer (&shown));
  if (self->outdated)
    update_shown (self);
}

static void
update_shown (StudioViewer *self)
{
  self->outdated = self->completing;
  if (!self->buffer)
    return;

  const Slice *slice = &get_page (self, self->buffer->name)->slice;

  studio_slice_button_set (self->slice_button, self->buffer->data, slice);
  if (self->completing)
    return;

  ShownBuffer *shown = shown_buffer_new (self->buffer, slice,
                                         is_on (self, "compare") ? baseline_find (self->baseline, self->buffer) : NULL);

  self->completing = shown->other || shown->data != self->buffer->data;
  if (self->completing)
    shown_buffer_complete_async (shown, is_on (self, "difference"), self, on_shown_buffer_completed);
  else
    show_shown (self, shown);
}

static void
show_buffer (StudioViewer *self, guint position)
{
  self->buffer = get_buffer_at (self, position);
  studio_buffer_strip_mark (
      self->strip, (const char *[]){ self->buffer->name, self->companions.names[0], self->companions.names[1], NULL });
  update_shown (self);
}

static void
choose (StudioViewer *self, guint position)
{
  self->wanted_index = -1;
  show_buffer (self, position);
  g_free (self->chosen_name);
  self->chosen_name = g_strdup (self->buffer->name);
}

static void
on_buffer_picked (StudioViewer *self, guint position)
{
  gboolean is_companion = is_on (self, "side-by-side") && get_buffer_at (self, position) != self->buffer;

  if (is_companion)
    companions_toggle (&self->companions, get_buffer_at (self, position)->name);
  choose (self, is_companion ? find_buffer (self, self->buffer->name) : position);
}

static void
on_side_by_side (GSimpleAction *action, GVariant *state, gpointer viewer)
{
  StudioViewer *self = viewer;

  g_simple_action_set_state (action, state);
  companions_clear (&self->companions);
  if (count_buffers (self) < 2)
    return;
  if (g_variant_get_boolean (state))
    companions_toggle (&self->companions, get_buffer_at (self, get_buffer_at (self, 0) == self->buffer)->name);
  choose (self, find_buffer (self, self->buffer->name));
}

static void
on_slice_chosen (StudioViewer *self)
{
  self->wanted_index = -1;
  get_page (self, self->buffer->name)->slice = *studio_slice_button_get_slice (self->slice_button);
  update_shown (self);
}

static void
on_view_chosen (GSimpleAction *action, GVariant *id, gpointer viewer)
{
  StudioViewer *self = viewer;

  if (!self->shown)
    return;

  buffer_page_choose (get_page (self, self->shown->buffer.name), g_variant_get_string (id, NULL));
  show_view (self);
}

static void
on_toggled (GSimpleAction *action, GVariant *state, gpointer viewer)
{
  g_simple_action_set_state (action, state);
  update_shown (viewer);
}

static void
on_found (GObject *viewer, GAsyncResult *result, gpointer unused)
{
  gssize position = shown_buffer_search_finish (result);

  if (position < 0)
    return;

  StudioTableView *table = show_table (STUDIO_VIEWER (viewer));

  studio_table_view_set_position (table, position);
  gtk_widget_grab_focus (GTK_WIDGET (table));
}

static void
find (GSimpleAction *action, GVariant *parameter, gpointer viewer)
{
  StudioViewer *self = viewer;
  const char *name = g_action_get_name (G_ACTION (action));

  if (!self->shown)
    return;

  StudioView *table = get_page (self, self->shown->buffer.name)->views[TABLE_KIND];

  g_cancellable_cancel (self->search);
  g_clear_object (&self->search);
  self->search = g_cancellable_new ();
  shown_buffer_search_async (self->shown, g_str_has_suffix (name, "change"), g_str_has_prefix (name, "previous"),
                             table ? studio_table_view_get_position (STUDIO_TABLE_VIEW (table)) : 0, self, self->search,
                             on_found);
}

PictureRange
studio_viewer_get_picture_range (StudioViewer *self)
{
  return self->result ? result_get_picture_range (self->result) : PICTURE_BY_TYPE;
}

static void
save (GSimpleAction *action, GVariant *choice, gpointer viewer)
{
  StudioViewer *self = viewer;

  if (self->shown)
    buffer_save (&self->shown->buffer, g_variant_get_string (choice, NULL), studio_viewer_get_picture_range (self),
                 self->toasts);
}

static const GActionEntry actions[] = {
  { "view", NULL, "s", "''", on_view_chosen },
  { "compare", .state = "false", .change_state = on_toggled },
  { "difference", .state = "false", .change_state = on_toggled },
  { "side-by-side", .state = "false", .change_state = on_side_by_side },
  { "next-change", find },
  { "previous-change", find },
  { "next-special", find },
  { "previous-special", find },
  { "save", save, "s" },
};

/* TRUE where the result has no such buffer any more. */
static gboolean
update_page (gpointer name, gpointer page, gpointer viewer)
{
  StudioViewer *self = viewer;
  guint position = find_buffer (self, name);

  if (position == GTK_INVALID_LIST_POSITION)
    return TRUE;
  if (self->shown == NULL || !g_str_equal (name, self->shown->buffer.name))
    buffer_page_set_buffer (page, get_buffer_at (self, position));
  return FALSE;
}

static void
drop_shown (StudioViewer *self)
{
  g_cancellable_cancel (self->search);
  g_clear_pointer (&self->shown, shown_buffer_free);
  studio_side_by_side_show (self->panes, NULL, NULL, NULL, 0);
  adw_bin_set_child (self->controls_bin, NULL);
}

static gboolean
drop_costly_baseline (StudioViewer *self)
{
  if (!self->baseline || !baseline_is_costly (self->baseline, self->result))
    return FALSE;
  g_clear_pointer (&self->baseline, baseline_free);
  return TRUE;
}

static void
show_empty_state (StudioViewer *self)
{
  gboolean ran = self->result && self->result->step_ms->len > 0;
  const char *advice = ran ? _ ("Give the kernel a global pointer to write to, and its values appear here.")
                           : _ ("Run a kernel to see its buffers here.");

  studio_slice_button_set (self->slice_button, NULL, NULL);
  adw_status_page_set_title (self->empty_page, ran ? _ ("No Buffers") : _ ("No Results Yet"));
  adw_status_page_set_description (self->empty_page, advice);
}

void
studio_viewer_set_result (StudioViewer *self, Result *result)
{
  g_return_if_fail (STUDIO_IS_VIEWER (self));

  g_autoptr (Result) old = self->result;

  self->result = result ? result_ref (result) : NULL;
  self->buffer = NULL;
  self->wanted_index = -1;
  g_clear_pointer (&self->baseline, baseline_free);
  if (self->companions.captions[0])
    {
      companions_clear (&self->companions);
      g_simple_action_set_state (get_action (self, "compare"), g_variant_new_boolean (FALSE));
    }
  if (old && result)
    self->baseline = baseline_new (old, NULL);
  if (!is_on (self, "compare"))
    drop_costly_baseline (self);
  if (self->shown
      && (count_buffers (self) == 0 || find_buffer (self, self->shown->buffer.name) != choose_buffer (self)))
    drop_shown (self);

  g_hash_table_foreach_remove (self->pages, update_page, self);
  studio_buffer_strip_set_result (self->strip, count_buffers (self) > 1 ? result : NULL);
  gtk_widget_set_visible (self->strip_box, count_buffers (self) > 1);
  gtk_widget_set_visible (self->side_button, count_buffers (self) > 1);
  if (count_buffers (self) > 0)
    show_buffer (self, choose_buffer (self));
  else
    show_empty_state (self);
  gtk_stack_set_visible_child_name (self->states, self->buffer ? "buffer" : "empty");
}

void
studio_viewer_expect_result (StudioViewer *self)
{
  g_return_if_fail (STUDIO_IS_VIEWER (self));

  if (drop_costly_baseline (self))
    update_shown (self);
}

gboolean
studio_viewer_show_element (StudioViewer *self, const char *buffer, gsize index)
{
  g_return_val_if_fail (STUDIO_IS_VIEWER (self), FALSE);

  guint position = find_buffer (self, buffer);

  if (position == GTK_INVALID_LIST_POSITION || index >= get_buffer_at (self, position)->data->count)
    return FALSE;
  get_page (self, buffer)->slice = (Slice){ 0 };
  choose (self, position);
  self->wanted_index = (gssize) index;
  update_shown (self);
  return TRUE;
}

void
studio_viewer_compare_with (StudioViewer *self, const Result *other, const char *name, const char *const *captions)
{
  g_return_if_fail (STUDIO_IS_VIEWER (self));

  g_clear_pointer (&self->baseline, baseline_free);
  self->baseline = baseline_new (other, name);
  companions_compare (&self->companions, captions);
  g_simple_action_set_state (get_action (self, "side-by-side"), g_variant_new_boolean (FALSE));
  on_toggled (get_action (self, "compare"), g_variant_new_boolean (TRUE), self);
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
  g_cancellable_cancel (self->search);
  g_clear_object (&self->search);
  g_clear_object (&self->actions);
  g_clear_pointer (&self->shown, shown_buffer_free);
  g_clear_pointer (&self->baseline, baseline_free);
  g_clear_pointer (&self->pages, g_hash_table_unref);
  g_clear_pointer (&self->result, result_unref);
  companions_clear (&self->companions);
  g_clear_pointer (&self->chosen_name, g_free);
  G_OBJECT_CLASS (studio_viewer_parent_class)->dispose (object);
}

static void
studio_viewer_class_init (StudioViewerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = studio_viewer_dispose;

  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_n, 0, "viewer.next-special", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_n, GDK_SHIFT_MASK, "viewer.previous-special", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, 0, "viewer.next-change", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_SHIFT_MASK, "viewer.previous-change", NULL);

  g_signal_new ("steer", STUDIO_TYPE_VIEWER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_POINTER);

  g_type_ensure (STUDIO_TYPE_BUFFER_STRIP);
  g_type_ensure (STUDIO_TYPE_SIDE_BY_SIDE);
  g_type_ensure (STUDIO_TYPE_WRAP_BOX);
  g_type_ensure (STUDIO_TYPE_VIEW);
  g_type_ensure (STUDIO_TYPE_SLICE_BUTTON);
  gtk_widget_class_set_css_name (widget_class, "viewer");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/viewer/viewer.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, states);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, empty_page);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, strip);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, side_button);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, picture_button);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, strip_box);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, slice_button);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, changes_label);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, problem_label);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, changes_bar);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, finder);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, toasts);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, save_button);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, statistics_label);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, name_label);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, controls_bin);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, panes);
  gtk_widget_class_bind_template_child (widget_class, StudioViewer, switcher);
  gtk_widget_class_bind_template_callback (widget_class, on_buffer_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_slice_chosen);
}

static void
studio_viewer_init (StudioViewer *self)
{
  g_autoptr (GMenuModel) formats = buffer_save_make_menu ("viewer.save");

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_menu_model (self->save_button, formats);
  self->pages = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) buffer_page_free);

  self->wanted_index = -1;
  self->actions = G_ACTION_MAP (g_simple_action_group_new ());
  g_action_map_add_action_entries (self->actions, actions, G_N_ELEMENTS (actions), self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "viewer", G_ACTION_GROUP (self->actions));

  for (guint kind = 0; kind < N_VIEW_KINDS; kind++)
    {
      GtkWidget *button = gtk_toggle_button_new_with_label (_ (view_kinds[kind].label));

      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", view_kinds[kind].id);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "viewer.view");
      gtk_box_append (self->switcher, button);
    }
  show_empty_state (self);
}
