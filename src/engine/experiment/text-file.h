/* Reads the text files that people edit (sources, headers and experiments), within limits on size and encoding. */

#pragma once

#include <gio/gio.h>

#define TEXT_FILE_MAX_SIZE (32 * 1024 * 1024)

/* The bytes of a regular file, for text_file_accept(). Never waits on a pipe or a device. @name is for messages. */
GBytes *text_file_read (const char *path, const char *name, GError **error);

/* @bytes without a byte order mark. Refuses what is too large, binary or UTF-16. */
GBytes *text_file_accept (GBytes *bytes, const char *name, GError **error);

/* Where the line after the one at @line starts, or @end. A line ends with LF, CRLF or CR. */
const char *text_skip_line (const char *line, const char *end);

/* UTF-8 from a worker as one trimmed line of about @most bytes at most, with spaces for control characters. */
char *text_make_name (const char *text, gsize most);
