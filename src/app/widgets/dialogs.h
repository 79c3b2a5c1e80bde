/* The dialogs whose classes differ between versions of GTK and libadwaita. @parent is any widget in the window. */

#pragma once

#include <adwaita.h>

typedef enum
{
  ANSWER_CANCEL,
  ANSWER_DESTROY,
  ANSWER_KEEP,
} Answer;

/* Offers Cancel, @destroy_label and, unless it is NULL, @keep_label. The texts are not markup. */
void dialog_ask_async (GtkWidget *parent, const char *heading, const char *body, const char *destroy_label,
                       const char *keep_label, GAsyncReadyCallback callback, gpointer data);
Answer dialog_ask_finish (GAsyncResult *result);

void dialog_show_error (GtkWidget *parent, const char *heading, const GError *error);

/* From now on, a chooser with no suggestion starts in the folder of @path. */
void dialog_start_beside (const char *path);

typedef enum
{
  CHOOSE_DOCUMENT, /* what the editor opens */
  CHOOSE_PROGRAM,  /* a source or a library to link */
  CHOOSE_INPUT,    /* an argument's data */
  CHOOSE_REPORT,   /* a report on devices */
  CHOOSE_BINARY,
  CHOOSE_LIKE_SUGGESTION, /* a file with the extension of the suggested one */
  CHOOSE_FOLDER,
} ChooseKind;

/* Asks for a file to open or, given a @suggestion, for one to save to. @kind says which files are listed. */
void dialog_choose_file_async (GtkWidget *parent, ChooseKind kind, GFile *suggestion, GAsyncReadyCallback callback,
                               gpointer data);

/* NULL where the user declined. */
GFile *dialog_choose_file_finish (GAsyncResult *result);

void dialog_show_about (GtkWidget *parent);
