/* The list of recent files, in the menu beside Open. */

#pragma once

#include "app/editor/editor.h"

/* Keeps the list in @settings as @editor is used, and returns a menu that follows it. The menu's items activate
 * "win.open-uri"; @actions gets "clear-recent". */
GMenuModel *recent_make_menu (StudioEditor *editor, GSettings *settings, GActionMap *actions);
