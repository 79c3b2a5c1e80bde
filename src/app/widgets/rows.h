/* What lists of outcomes are made of. No text here is markup. */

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

/* For a list that can be long, and whose rows hold no controls: Tab goes past it, and not through each row. */
void rows_leave_on_tab (GtkWidget *list);

/* Leaves @list, and so what is selected in it, alone if it holds @names already. Returns whether it changed. */
gboolean rows_fill_choices (GtkStringList *list, GStrv names);
