/* Comparing, tuning and testing. */

#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/compare/expectation-bar.h"
#include "app/compare/expectations.h"
#include "app/compare/keep-result.h"
#include "app/testing/test-window.h"
#include "app/widgets/dialogs.h"
#include "base/fault.h"

static void
compare (StudioWindow *window)
{
  studio_window_show_page (window, "compare");
}

static void
tune (StudioWindow *window)
{
  studio_window_show_page (window, "tune");
}

static void
edit_expectations (StudioWindow *window)
{
  const ResultBuffer *shown = studio_viewer_get_buffer (studio_window_get_viewer (window));
  studio_expectations_present (GTK_WINDOW (window), commands_get_project (window), shown ? shown->name : NULL);
}

static void
show_mismatch (StudioWindow *window)
{
  expectation_show_mismatch (commands_get_project (window));
}

static gboolean
has_mismatch (StudioWindow *window)
{
  return expectation_find_mismatch (commands_get_project (window)) != NULL;
}

static void
keep (StudioWindow *window)
{
  g_autoptr (GError) error = NULL;

  if (!studio_window_get_workspace (window)->source->is_draft)
    {
      keep_result_start (GTK_WIDGET (window), commands_get_project (window));
      return;
    }
  refuse (&error, _ ("The result is kept in a file beside the kernel. Save the kernel first."));
  dialog_show_error (GTK_WIDGET (window), _ ("Could Not Keep the Result"), error);
}

static gboolean
can_keep (StudioWindow *window)
{
  return keep_result_is_possible (commands_get_project (window));
}

static void
on_folder_chosen (GObject *window, GAsyncResult *result, gpointer unused)
{
  g_autoptr (GFile) folder = dialog_choose_file_finish (result);

  if (folder && g_file_peek_path (folder) && gtk_widget_get_realized (GTK_WIDGET (window)))
    studio_test_window_present (STUDIO_WINDOW (window), g_file_peek_path (folder));
}

static void
test_folder (StudioWindow *window)
{
  dialog_choose_file_async (GTK_WIDGET (window), CHOOSE_FOLDER, NULL, on_folder_chosen, NULL);
}

static const Condition if_mismatch = { has_mismatch, { "good" } };
static const Condition if_keepable = { can_keep, { "last", "experiment" } };

static const Command commands[] = {
  { "win.compare", N_ ("Compare"), { "<Control><Shift>d" }, MENU_NONE, compare, &if_project },
  { "win.tune", N_ ("Tune"), { "<Shift>F6" }, MENU_NONE, tune, &if_project },
  { "win.expectations", N_ ("Expectations"), { "<Control>e" }, MENU_NONE, edit_expectations, &if_project },
  { "win.show-mismatch", N_ ("Show First Mismatch"), { "<Control><Shift>m" }, MENU_NONE, show_mismatch, &if_mismatch },
  { "win.keep-result", N_ ("Keep This Result as Expected"), { NULL }, MENU_NONE, keep, &if_keepable },
  { "win.test-folder", N_ ("Test Folder"), { NULL }, MENU_NONE, test_folder },
  { NULL },
};

const CommandGroup compare_commands = { N_ ("Comparing and Testing"), commands };
