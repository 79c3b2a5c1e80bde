/* A file's text as the editor holds it, and what it takes to write the same bytes back. */

#pragma once

#include <gio/gio.h>

#define FILE_TEXT_MAX_SIZE (16 * 1000 * 1000)

typedef enum
{
  LINE_END_LF,
  LINE_END_CRLF,
  LINE_END_CR,
  LINE_END_MIXED, /* the text holds each line's own end */
} LineEnd;

typedef struct
{
  const char *charset; /* interned */
  gboolean has_bom;
  LineEnd line_end;
  gboolean lacks_last_end;
} TextFormat;

#define TEXT_FORMAT_DEFAULT ((TextFormat){ .charset = "UTF-8" })

typedef struct
{
  GBytes *text; /* UTF-8, which ends with "\n" */
  TextFormat format;
  char *checksum; /* of the file's bytes, or NULL where there is no file */
} FileText;

FileText *file_text_new (GBytes *text, TextFormat format, const char *checksum);
void file_text_free (FileText *self);

FileText *file_text_decode (GBytes *bytes, GError **error);

/* Fails with G_CONVERT_ERROR_ILLEGAL_SEQUENCE for a character that the encoding lacks. */
GBytes *file_text_encode (GBytes *text, TextFormat format, GError **error);

/* These two block. */
GBytes *file_text_read_bytes (const char *path, GError **error);
FileText *file_text_read (const char *path, GError **error);

char *file_text_checksum (GBytes *bytes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FileText, file_text_free)
