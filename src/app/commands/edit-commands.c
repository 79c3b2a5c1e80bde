/* Searching and changing the text in front. */

#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/editor/commenting.h"

static StudioFindBar *
get_find_bar (StudioWindow *window)
{
  return studio_editor_get_find_bar (studio_window_get_editor (window));
}

static void
find (StudioWindow *window)
{
  studio_find_bar_open (get_find_bar (window), FALSE);
}

static void
replace (StudioWindow *window)
{
  studio_find_bar_open (get_find_bar (window), TRUE);
}

static void
find_next (StudioWindow *window)
{
  studio_find_bar_find_next (get_find_bar (window));
}

static void
find_previous (StudioWindow *window)
{
  studio_find_bar_find_previous (get_find_bar (window));
}

static void
go_to_line (StudioWindow *window)
{
  studio_editor_ask_for_line (studio_window_get_editor (window));
}

static void
go_to_bracket (StudioWindow *window)
{
  g_signal_emit_by_name (studio_editor_get_view (studio_window_get_editor (window)), "move-to-matching-bracket", FALSE);
}

static void
toggle_comment (StudioWindow *window)
{
  commenting_toggle (GTK_TEXT_BUFFER (studio_editor_get_document (studio_window_get_editor (window))));
}

static gboolean
has_editable_text (StudioWindow *window)
{
  StudioDocument *document = studio_editor_get_document (studio_window_get_editor (window));
  return document && !document->is_placeholder;
}

static const Condition if_editable = { has_editable_text };

static const Command searching[] = {
  { "win.find", N_ ("_Find…"), { "<Control>f" }, MENU_MAIN, find, &if_document },
  { "win.replace", N_ ("_Replace…"), { "<Control>h" }, MENU_MAIN, replace, &if_editable },
  { "win.find-next", N_ ("Next Match"), { "<Control>g", "F3" }, MENU_NONE, find_next, &if_document },
  { "win.find-previous",
    N_ ("Previous Match"),
    { "<Control><Shift>g", "<Shift>F3" },
    MENU_NONE,
    find_previous,
    &if_document },
  { NULL, N_ ("Match Case"), { "<Alt>c" } },
  { NULL, N_ ("Match Whole Words"), { "<Alt>w" } },
  { NULL, N_ ("Regular Expression"), { "<Alt>x" } },
  { "win.go-to-line", N_ ("_Go to Line…"), { "<Control>l" }, MENU_MAIN, go_to_line, &if_document },
  { "win.go-to-bracket", N_ ("Go to Matching Bracket"), { "<Control>m" }, MENU_NONE, go_to_bracket, &if_document },
  { NULL },
};

static const Command editing[] = {
  { "win.toggle-comment", N_ ("Toggle _Comment"), { "<Control>slash" }, MENU_MAIN, toggle_comment, &if_editable },
  { NULL, N_ ("Undo"), { "<Control>z" } },
  { NULL, N_ ("Redo"), { "<Control><Shift>z" } },
  { NULL, N_ ("Indent or Unindent Lines"), { "Tab", "<Shift>Tab" } },
  { NULL, N_ ("Move Lines"), { "<Alt>Up", "<Alt>Down" } },
  { NULL, N_ ("Move the Focus Out"), { "<Control>Tab" } },
  { NULL },
};

/* editor/live/typing-help.c handles these keys. */
static const Command typing[] = {
  { NULL, N_ ("Complete"), { "<Control>space" } },
  { NULL, N_ ("Explain the Name and the Line’s Problems"), { "<Control>k" } },
  { NULL, N_ ("Fix the Line"), { "<Alt>Return" } },
  { NULL, N_ ("Go to Definition"), { "F12" } },
  { NULL },
};

const CommandGroup search_commands = { N_ ("Searching"), searching };
const CommandGroup edit_commands = { N_ ("Editing"), editing };
const CommandGroup typing_commands = { N_ ("Help as You Type"), typing };
