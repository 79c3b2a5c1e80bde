#include "app/window/pages.h"

#include <glib/gi18n.h>

/* A row for each page, in the order of the tabs: its id, title and type, and the id of its panel. */
#define PAGES(ROW)                                                                                                     \
  ROW ("results", N_ ("Results"), studio_results_page_get_type, "side")                                                \
  ROW ("speed", N_ ("Speed"), studio_panel_get_type, "side")                                                           \
  ROW ("measure", N_ ("Measure"), studio_measure_page_get_type, "speed")                                               \
  ROW ("tune", N_ ("Tune"), studio_tune_page_get_type, "speed")                                                        \
  ROW ("compare", N_ ("Compare"), studio_comparison_page_get_type, "side")                                             \
  ROW ("host-code", N_ ("Host Code"), studio_host_code_page_get_type, "side")                                          \
  ROW ("problems", N_ ("Problems"), studio_problems_page_get_type, "bottom")                                           \
  ROW ("log", N_ ("Build Log"), studio_log_page_get_type, "bottom")                                                    \
  ROW ("output", N_ ("Output"), studio_output_page_get_type, "bottom")                                                 \
  ROW ("kernels", N_ ("Kernels"), studio_kernel_page_get_type, "bottom")                                               \
  ROW ("code", N_ ("Compiled Code"), studio_code_page_get_type, "bottom")

/* The rows also declare the types, so that a page needs no header. */
#define DECLARE(id, title, get_type, panel) GType get_type (void);
PAGES (DECLARE)

static const struct
{
  const char *id, *title;
  GType (*get_type) (void);
  const char *panel;
} pages[] = {
#define INITIALIZE(...) { __VA_ARGS__ },
  PAGES (INITIALIZE)
};

void
pages_fill (StudioPanel *panel, const char *id) /* NOLINT(misc-no-recursion): as deep as the table */
{
  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    if (g_str_equal (pages[i].panel, id))
      {
        GtkWidget *page = studio_panel_add (panel, pages[i].id, _ (pages[i].title), pages[i].get_type ());
        if (STUDIO_IS_PANEL (page))
          pages_fill (STUDIO_PANEL (page), pages[i].id);
      }
}
