#include "app/window/pages.h"

#include <glib/gi18n.h>

/* A row for each page, in the order of the tabs: its id, title, type and panel. */
#define PAGES(ROW)                                                                                                     \
  ROW ("problems", N_ ("Problems"), studio_problems_page_get_type, PANEL_BOTTOM)                                       \
  ROW ("log", N_ ("Build Log"), studio_log_page_get_type, PANEL_BOTTOM)                                                \
  ROW ("output", N_ ("Output"), studio_output_page_get_type, PANEL_BOTTOM)                                             \
  ROW ("kernels", N_ ("Kernels"), studio_kernel_page_get_type, PANEL_BOTTOM)                                           \
  ROW ("code", N_ ("Compiled Code"), studio_code_page_get_type, PANEL_BOTTOM)

/* The rows also declare the types, so that a page needs no header. */
#define DECLARE(id, title, get_type, place) GType get_type (void);
PAGES (DECLARE)

static const struct
{
  const char *id, *title;
  GType (*get_type) (void);
  PanelPlace place;
} pages[] = {
#define INITIALIZE(...) { __VA_ARGS__ },
  PAGES (INITIALIZE)
};

void
pages_fill (StudioPanel *panel, PanelPlace place)
{
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    if (pages[i].place == place)
      studio_panel_add (panel, pages[i].id, _ (pages[i].title), pages[i].get_type ());
}
