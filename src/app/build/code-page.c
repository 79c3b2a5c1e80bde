/* The Compiled Code page. Making that code can cost the driver more than a build, so it is asked for only while the
 * page is on screen. */

#include <glib/gi18n.h>

#include "app/build/text-pane.h"
#include "app/widgets/connection.h"
#include "app/widgets/project-view.h"

G_DECLARE_FINAL_TYPE (StudioCodePage, studio_code_page, STUDIO, CODE_PAGE, StudioProjectView)

struct _StudioCodePage
{
  StudioProjectView parent_instance;

  StudioTextPane *text;
  char *key; /* of the program whose code is shown or on its way; NULL for none */
  gboolean fetching, failed;
};

G_DEFINE_FINAL_TYPE (StudioCodePage, studio_code_page, STUDIO_TYPE_PROJECT_VIEW)

static void update (StudioProjectView *view, StudioProject *project);

static void
say (StudioCodePage *self, const char *message)
{
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  g_object_set (self->text, "placeholder", valid, NULL);
  studio_text_pane_show (self->text, "", NULL);
}

/* NULL unless the last request built. */
static char *
make_key (StudioProject *project)
{
  Result *result = project ? project->results->last : NULL;
  return result && result->build && result->build->ok
             ? g_strconcat (result->build->sources->hash, result->device->id, NULL)
             : NULL;
}

/* A look at this page must not take a place in a cluster's queue. */
static gboolean
is_connected (StudioProject *project)
{
  const Device *device = project->results->last->device;
  g_autoptr (Machine) machine = engine_get_machine (project->engine, device->machine);
  return machine && connection_is_up (machine);
}

/* A driver puts much before the kernel. It is that of the first step, where there is a plan. */
static void
show_code (StudioCodePage *self, const CompiledCode *code)
{
  const Result *last = studio_project_view_get_project (self)->results->last;

  studio_text_pane_show (self->text, code->text, code->language);
  if (last->build->kernels->len == 0)
    return;

  const Kernel *kernel = last->plan ? g_array_index (last->plan->steps, PlanStep, 0).kernel
                                    : &g_array_index (last->build->kernels, Kernel, 0);
  g_autofree char *name = g_regex_escape_string (kernel->name, -1);
  g_autofree char *pattern = g_strdup_printf ("(\\.entry +|^define [^@\n]*@\"?)%s\"? *\\(", name);
  g_autoptr (GRegex) definition = g_regex_new (pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int start;

  if (definition && g_regex_match (definition, code->text, 0, &match)
      && g_match_info_fetch_pos (match, 0, &start, NULL))
    studio_text_pane_go_to (self->text, start);
}

static void
on_fetched (GObject *project, GAsyncResult *task, gpointer data)
{
  g_autoptr (StudioCodePage) self = data;
  g_autoptr (Result) result = studio_job_perform_finish (task);
  g_autofree char *key = make_key (studio_project_view_get_project (self));

  self->fetching = FALSE;
  self->failed = result->code == NULL;
  if (self->text == NULL)
    return;
  if (g_strcmp0 (key, self->key) != 0)
    update (STUDIO_PROJECT_VIEW (self), studio_project_view_get_project (self));
  else if (result->code && key)
    show_code (self, result->code);
  else if (result->error)
    say (self, result->error->message);
}

static void
update (StudioProjectView *view, StudioProject *project)
{
  StudioCodePage *self = STUDIO_CODE_PAGE (view);
  g_autofree char *key = make_key (project);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || self->fetching || (key && g_strcmp0 (key, self->key) == 0))
    return;

  g_free (self->key);
  self->key = g_steal_pointer (&key);
  if (self->key == NULL)
    {
      say (self, _ ("The compiled code appears here once the program builds."));
      return;
    }
  if (!is_connected (project))
    {
      g_clear_pointer (&self->key, g_free);
      say (self,
           _ ("The machine is not connected. Build or Run connects it, and the compiled code then appears here."));
      return;
    }

  Request *request = studio_job_make_request (project->job, GOAL_CODE);
  request->build.sources = sources_ref (project->results->last->build->sources);
  self->fetching = TRUE;
  say (self, _ ("Asking the driver…"));
  studio_job_perform_async (project->job, request, on_fetched, g_object_ref (self));
}

/* Coming back to the page tries again, after Stop or once a missing tool is installed. */
static void
on_map (StudioCodePage *self)
{
  if (self->failed && !self->fetching)
    g_clear_pointer (&self->key, g_free);
  update (STUDIO_PROJECT_VIEW (self), studio_project_view_get_project (self));
}

static void
studio_code_page_dispose (GObject *object)
{
  StudioCodePage *self = STUDIO_CODE_PAGE (object);

  self->text = NULL;
  g_clear_pointer (&self->key, g_free);
  G_OBJECT_CLASS (studio_code_page_parent_class)->dispose (object);
}

static void
studio_code_page_class_init (StudioCodePageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = studio_code_page_dispose;
  studio_project_view_class_watch (klass, "last", update);
}

static void
studio_code_page_init (StudioCodePage *self)
{
  self->text = g_object_new (STUDIO_TYPE_TEXT_PANE, "label", _ ("Compiled Code"), NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->text));
  g_signal_connect_after (self, "map", G_CALLBACK (on_map), NULL);
}
