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

/* Asks for a file to open or, given a @suggestion, for one to save to. */
void dialog_choose_file_async (GtkWidget *parent, GFile *suggestion, GAsyncReadyCallback callback, gpointer data);

/* The same for a report on devices. */
void dialog_choose_report_async (GtkWidget *parent, GFile *suggestion, GAsyncReadyCallback callback, gpointer data);

/* Asks for a source or a library to link, for a folder, and for a file to save a binary to. */
void dialog_choose_program_async (GtkWidget *parent, GAsyncReadyCallback callback, gpointer data);
void dialog_choose_folder_async (GtkWidget *parent, GAsyncReadyCallback callback, gpointer data);
void dialog_choose_binary_async (GtkWidget *parent, GFile *suggestion, GAsyncReadyCallback callback, gpointer data);

/* Asks for a file to save a buffer to, and lists those with @extension. */
void dialog_choose_buffer_async (GtkWidget *parent, GFile *suggestion, const char *extension,
                                 GAsyncReadyCallback callback, gpointer data);

/* Asks for a file with an argument's data. */
void dialog_choose_input_async (GtkWidget *parent, GAsyncReadyCallback callback, gpointer data);

/* NULL where the user declined. */
GFile *dialog_choose_file_finish (GAsyncResult *result);

void dialog_show_about (GtkWidget *parent);
