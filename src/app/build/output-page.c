/* The Output page: what the kernels printed in the last run. It comes to the front when that changes. */

#include <glib/gi18n.h>

#include "app/build/text-pane.h"
#include "app/widgets/panel.h"

G_DECLARE_FINAL_TYPE (StudioOutputPage, studio_output_page, STUDIO, OUTPUT_PAGE, StudioProjectView)

struct _StudioOutputPage
{
  StudioProjectView parent_instance;
};

G_DEFINE_FINAL_TYPE (StudioOutputPage, studio_output_page, STUDIO_TYPE_PROJECT_VIEW)

static void
update (StudioProjectView *view, StudioProject *project)
{
  const char *output = project ? project->results->output : "";

  if (studio_text_pane_show (STUDIO_TEXT_PANE (adw_bin_get_child (ADW_BIN (view))), output, NULL) && *output)
    studio_panel_reveal (studio_panel_of (view), "output");
  else if (*output == '\0')
    studio_panel_set_filled (studio_panel_of (view), "output", FALSE);
}

static void
studio_output_page_class_init (StudioOutputPageClass *klass)
{
  studio_project_view_class_watch (klass, "output", update);
}

static void
studio_output_page_init (StudioOutputPage *self)
{
  adw_bin_set_child (ADW_BIN (self), g_object_new (STUDIO_TYPE_TEXT_PANE, "label", _ ("Output"), "placeholder",
                                                   _ ("What a kernel writes with printf appears here."), NULL));
}
