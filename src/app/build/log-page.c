/* The Build Log page: what the driver's compiler said of the last build. */

#include <glib/gi18n.h>

#include "app/build/text-pane.h"
#include "app/widgets/project-view.h"

G_DECLARE_FINAL_TYPE (StudioLogPage, studio_log_page, STUDIO, LOG_PAGE, StudioProjectView)

struct _StudioLogPage
{
  StudioProjectView parent_instance;
};

G_DEFINE_FINAL_TYPE (StudioLogPage, studio_log_page, STUDIO_TYPE_PROJECT_VIEW)

static void
update (StudioProjectView *view, StudioProject *project)
{
  const Build *build = project ? project->results->build : NULL;

  studio_text_pane_show (STUDIO_TEXT_PANE (adw_bin_get_child (ADW_BIN (view))), build ? build->log : "", NULL);
}

static void
studio_log_page_class_init (StudioLogPageClass *klass)
{
  studio_project_view_class_watch (klass, "build", update);
}

static void
studio_log_page_init (StudioLogPage *self)
{
  adw_bin_set_child (ADW_BIN (self), g_object_new (STUDIO_TYPE_TEXT_PANE, "label", _ ("Build Log"), "placeholder",
                                                   _ ("The driver’s compiler has said nothing."), NULL));
}
