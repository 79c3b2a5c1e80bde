#include "app/editor/messages.h"

#include <glib/gi18n.h>

#include "app/build/code-page.h"
#include "app/build/kernel-page.h"
#include "app/build/text-page.h"
#include "app/editor/marks.h"
#include "app/widgets/rows.h"
#include "engine/explain/hints.h"

struct _StudioMessages
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkStackPage *problems_page;
  GtkListBox *problems;
  GtkWidget *switcher;
  StudioTextPage *log, *output;
  StudioKernelPage *kernels;
  StudioCodePage *code;

  GSignalGroup *project;
  GPtrArray *listed; /* of Diagnostic */
  Build *build;
  Result *check;
  char *shown_output;
};

G_DEFINE_FINAL_TYPE (StudioMessages, studio_messages, ADW_TYPE_BIN)

static guint activated_signal;

static void
on_row_activated (StudioMessages *self, GtkListBoxRow *row)
{
  g_autoptr (GPtrArray) listed = g_ptr_array_ref (self->listed);
  const Diagnostic *diagnostic = listed->pdata[gtk_list_box_row_get_index (row)];
  if (diagnostic->path)
    g_signal_emit (self, activated_signal, 0, diagnostic);
  else
    gtk_stack_set_visible_child_name (self->stack, "log");
}

static GtkWidget *
make_row (const Diagnostic *diagnostic)
{
  const SeverityLook *look = severity_get_look (diagnostic->severity);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8));
  GtkWidget *icon = gtk_image_new_from_icon_name (look->icon_name);
  gtk_widget_add_css_class (icon, look->css_class);
  gtk_widget_set_valign (icon, GTK_ALIGN_START);
  gtk_box_append (box, icon);

  if (diagnostic->file && diagnostic->line > 0)
    {
      g_autofree char *name = g_filename_display_basename (diagnostic->file);
      g_autofree char *place = g_strdup_printf ("%s:%u:%u", name, diagnostic->line, MAX (diagnostic->column, 1));
      GtkWidget *label = gtk_label_new (place);
      gtk_widget_add_css_class (label, "dim-label");
      gtk_widget_set_valign (label, GTK_ALIGN_START);
      gtk_box_append (box, label);
    }
  g_autofree char *text = hints_append (diagnostic);
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                     PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, NULL));

  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  g_autofree char *description = diagnostic_to_string (diagnostic);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, description, -1);
  return row;
}

static void
show_problems (StudioMessages *self, StudioProject *project)
{
  GPtrArray *problems = project ? studio_project_get_problems (project) : NULL;
  if (problems == self->listed)
    return;

  GtkListBoxRow *row;
  while ((row = gtk_list_box_get_row_at_index (self->problems, 0)))
    gtk_list_box_remove (self->problems, GTK_WIDGET (row));
  g_clear_pointer (&self->listed, g_ptr_array_unref);
  self->listed = problems ? g_ptr_array_ref (problems) : NULL;

  guint count = 0;
  for (guint i = 0; problems && i < problems->len; i++)
    {
      const Diagnostic *diagnostic = problems->pdata[i];
      count += diagnostic->severity != SEVERITY_NOTE;
      if (i < MAX_SHOWN_DIAGNOSTICS)
        gtk_list_box_append (self->problems, make_row (diagnostic));
    }

  g_autofree char *title = count ? g_strdup_printf (_ ("Problems (%u)"), count) : g_strdup (_ ("Problems"));
  gtk_stack_page_set_title (self->problems_page, title);
}

static void
studio_messages_dispose (GObject *object)
{
  g_clear_object (&STUDIO_MESSAGES (object)->project);
  G_OBJECT_CLASS (studio_messages_parent_class)->dispose (object);
}

static void
studio_messages_finalize (GObject *object)
{
  StudioMessages *self = STUDIO_MESSAGES (object);

  g_clear_pointer (&self->build, build_unref);
  g_clear_pointer (&self->check, result_unref);
  g_clear_pointer (&self->listed, g_ptr_array_unref);
  g_free (self->shown_output);
  G_OBJECT_CLASS (studio_messages_parent_class)->finalize (object);
}

static void
studio_messages_class_init (StudioMessagesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_messages_dispose;
  G_OBJECT_CLASS (klass)->finalize = studio_messages_finalize;
  activated_signal = g_signal_new ("activated", STUDIO_TYPE_MESSAGES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_POINTER);
  g_type_ensure (STUDIO_TYPE_CODE_PAGE);
  g_type_ensure (STUDIO_TYPE_KERNEL_PAGE);
  g_type_ensure (STUDIO_TYPE_TEXT_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/editor/messages.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioMessages, stack);
  gtk_widget_class_bind_template_child (widget_class, StudioMessages, problems_page);
  gtk_widget_class_bind_template_child (widget_class, StudioMessages, problems);
  gtk_widget_class_bind_template_child (widget_class, StudioMessages, log);
  gtk_widget_class_bind_template_child (widget_class, StudioMessages, output);
  gtk_widget_class_bind_template_child (widget_class, StudioMessages, kernels);
  gtk_widget_class_bind_template_child (widget_class, StudioMessages, code);
  gtk_widget_class_bind_template_child (widget_class, StudioMessages, switcher);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

/* Five whole titles would not fit beside a lesson. That of the problems, which comes first, stays whole. */
static void
let_tabs_shrink (GtkWidget *switcher)
{
  gtk_box_layout_set_homogeneous (GTK_BOX_LAYOUT (gtk_widget_get_layout_manager (switcher)), FALSE);
  for (GtkWidget *tab = gtk_widget_get_first_child (switcher); (tab = gtk_widget_get_next_sibling (tab));)
    gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (tab))), PANGO_ELLIPSIZE_END);
}

static void
studio_messages_init (StudioMessages *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rows_leave_on_tab (GTK_WIDGET (self->problems));
  let_tabs_shrink (self->switcher);
  self->project = g_signal_group_new (STUDIO_TYPE_PROJECT);
  g_signal_group_connect_swapped (self->project, "problems-changed", G_CALLBACK (show_problems), self);
}

void
studio_messages_show (StudioMessages *self, StudioProject *project)
{
  Build *build = project ? studio_project_get_last_build (project) : NULL;
  Result *check = project ? studio_project_get_last_check (project) : NULL;
  const char *output = project ? studio_project_get_output (project) : "";

  g_signal_group_set_target (self->project, project);
  show_problems (self, project);
  if (g_strcmp0 (output, self->shown_output) != 0)
    {
      g_free (self->shown_output);
      self->shown_output = g_strdup (output);
      studio_text_page_show (self->output, output, NULL);
      if (*output)
        gtk_stack_set_visible_child_name (self->stack, "output");
    }
  if (build != self->build)
    {
      g_clear_pointer (&self->build, build_unref);
      self->build = build ? build_ref (build) : NULL;
      studio_text_page_show (self->log, build ? build->log : "", NULL);
      /* The simulator's limits are not those of the chosen device. */
      if (check == NULL || check->build != build)
        studio_kernel_page_show (self->kernels, build);
      if (build && !build->ok && !studio_project_is_unasked (project))
        gtk_stack_set_visible_child_name (self->stack, "problems");
    }
  if (check != self->check)
    {
      g_clear_pointer (&self->check, result_unref);
      self->check = check ? result_ref (check) : NULL;
      if (check && check->findings->len > 0)
        gtk_stack_set_visible_child_name (self->stack, "problems");
    }
  studio_code_page_show (self->code, project);
}
