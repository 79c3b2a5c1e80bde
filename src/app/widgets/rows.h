/* Helpers for lists: rows with a pass or fail icon, emptying, and the notice in place of a list. No text is markup. */

#pragma once

#include <adwaita.h>

/* For frame_queue_add(). */
#define ROWS_A_FRAME 8

typedef enum
{
  MARK_NEUTRAL,
  MARK_PASSED,
  MARK_DOUBTFUL,
  MARK_FAILED,
} RowMark;

void rows_set_mark (GtkImage *icon, RowMark mark);

/* @text, which need not be valid UTF-8, as markup. */
char *rows_escape (const char *text);

/* @subtitle may be NULL. */
AdwActionRow *rows_new (const char *title, const char *subtitle);
AdwActionRow *rows_new_marked (RowMark mark, const char *title, const char *subtitle);

void rows_add_time (AdwActionRow *row, double ms);
void rows_clear (GtkListBox *list);
void rows_clear_box (GtkBox *box);

/* Fills @page, and brings it to the front of the GtkStack that is its parent. A NULL @title keeps the one it has. */
void rows_show_status (AdwStatusPage *page, const char *title, const char *description);

/* For a list that can be long, and whose rows hold no controls: Tab goes past it, and not through each row. */
void rows_leave_on_tab (GtkWidget *list);

/* Leaves @list, and so what is selected in it, alone if it holds @names already. Returns whether it changed. */
gboolean rows_fill_choices (GtkStringList *list, GStrv names);
