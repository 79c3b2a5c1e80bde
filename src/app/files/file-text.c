#include "app/files/file-text.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/files.h"

#define BOM "\xef\xbb\xbf"

/* The first that fits is taken. The last gives each byte a character, so the bytes of any other encoding are kept. */
static const struct
{
  const char *charset;
  const char *bom;
  gsize bom_size;
} encodings[] = {
  { "UTF-8", BOM, 3 },
  { "UTF-32LE", "\xff\xfe\0\0", 4 },
  { "UTF-32BE", "\0\0\xfe\xff", 4 },
  { "UTF-16LE", "\xff\xfe", 2 },
  { "UTF-16BE", "\xfe\xff", 2 },
  { "UTF-8" },
  { "WINDOWS-1252" },
  { "ISO-8859-15" },
};

static const char *const line_ends[] = { [LINE_END_LF] = "\n", [LINE_END_CRLF] = "\r\n", [LINE_END_CR] = "\r" };

FileText *
file_text_new (GBytes *text, TextFormat format, const char *checksum)
{
  FileText *self = g_new (FileText, 1);
  *self = (FileText){ g_bytes_ref (text), format, g_strdup (checksum) };
  return self;
}

void
file_text_free (FileText *self)
{
  g_bytes_unref (self->text);
  g_free (self->checksum);
  g_free (self);
}

char *
file_text_checksum (GBytes *bytes)
{
  return g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, bytes);
}

static LineEnd
find_line_end (const char *text)
{
  gboolean seen[LINE_END_MIXED] = { FALSE };

  for (; *text; text++)
    if (text[0] == '\r' && text[1] == '\n')
      {
        seen[LINE_END_CRLF] = TRUE;
        text++;
      }
    else if (*text == '\r' || *text == '\n')
      seen[*text == '\r' ? LINE_END_CR : LINE_END_LF] = TRUE;

  if (seen[LINE_END_LF] + seen[LINE_END_CRLF] + seen[LINE_END_CR] > 1)
    return LINE_END_MIXED;
  return seen[LINE_END_CRLF] ? LINE_END_CRLF : seen[LINE_END_CR] ? LINE_END_CR : LINE_END_LF;
}

/* Gives each line the same @end, or leaves it its own where that is NULL. */
static void
append_lines (GString *out, const char *text, gsize size, const char *end)
{
  for (gsize i = 0; i < size; i++)
    if (end && (text[i] == '\r' || text[i] == '\n'))
      {
        i += text[i] == '\r' && i + 1 < size && text[i + 1] == '\n';
        g_string_append (out, end);
      }
    else
      g_string_append_c (out, text[i]);
}

static FileText *
make_text (GBytes *bytes, const char *utf8, TextFormat format)
{
  GString *text = g_string_new (NULL);

  format.line_end = find_line_end (utf8);
  append_lines (text, utf8, strlen (utf8), format.line_end == LINE_END_MIXED ? NULL : "\n");
  format.lacks_last_end = text->len == 0 || text->str[text->len - 1] != '\n';
  if (format.lacks_last_end)
    g_string_append_c (text, '\n');

  g_autoptr (GBytes) held = g_string_free_to_bytes (text);
  g_autofree char *checksum = file_text_checksum (bytes);
  return file_text_new (held, format, checksum);
}

FileText *
file_text_decode (GBytes *bytes, GError **error)
{
  gsize size = g_bytes_get_size (bytes);
  const char *data = size ? g_bytes_get_data (bytes, NULL) : "";

  for (gsize i = 0; i < G_N_ELEMENTS (encodings); i++)
    {
      gsize skip = encodings[i].bom_size, length = 0;
      if (size < skip || (skip > 0 && memcmp (data, encodings[i].bom, skip) != 0))
        continue;

      g_autofree char *utf8 =
          g_convert (data + skip, (gssize) (size - skip), "UTF-8", encodings[i].charset, NULL, &length, NULL);
      if (utf8 && g_utf8_validate_len (utf8, length, NULL))
        return make_text (bytes, utf8, (TextFormat){ encodings[i].charset, skip > 0 });
    }
  refuse (error, _ ("The file is not text in a known encoding. Save it as UTF-8 and open it again."));
  return NULL;
}

static void
refuse_character (const char *text, gsize offset, const char *charset, GError **error)
{
  g_autofree char *character = g_utf8_substring (text + offset, 0, 1);
  guint line = 1;

  for (gsize i = 0; i < offset; i++)
    line += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
  g_set_error (
      error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE,
      _ ("The file’s encoding, %s, lacks the character “%s” in line %u. Remove it, or change the file to UTF-8."),
      charset, character, line);
}

GBytes *
file_text_encode (GBytes *text, TextFormat format, GError **error)
{
  gsize size, read = 0, written = 0;
  const char *data = g_bytes_get_data (text, &size);
  g_autoptr (GString) utf8 = g_string_new (format.has_bom ? BOM : "");

  size -= format.lacks_last_end && size > 0 && data[size - 1] == '\n';
  append_lines (utf8, data, size, format.line_end == LINE_END_MIXED ? NULL : line_ends[format.line_end]);

  char *encoded = g_convert (utf8->str, (gssize) utf8->len, format.charset, "UTF-8", &read, &written, NULL);
  if (encoded == NULL)
    refuse_character (utf8->str, read, format.charset, error);
  return encoded ? g_bytes_new_take (encoded, written) : NULL;
}

static gboolean
check_size (guint64 size, GError **error)
{
  g_autofree char *limit = g_format_size (FILE_TEXT_MAX_SIZE);
  return size <= FILE_TEXT_MAX_SIZE
         || refuse (error,
                    _ ("The editor opens files of up to %s. To give data to a kernel, type @FILE in an argument."),
                    limit);
}

GBytes *
file_text_read_bytes (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (file, "standard::type,standard::size", 0, NULL, error);

  if (info == NULL)
    return NULL;
  if (g_file_info_get_file_type (info) == G_FILE_TYPE_SYMBOLIC_LINK)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("The link leads to no file."));
  else if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    refuse (error, _ ("This is not an ordinary file. Choose a text file."));
  else if (check_size (g_file_info_get_size (info), error))
    {
      g_autofree char *name = g_filename_display_basename (path);
      g_autoptr (GBytes) bytes = files_read (path, name, FILE_TEXT_MAX_SIZE, error);
      return bytes && check_size (g_bytes_get_size (bytes), error) ? g_steal_pointer (&bytes) : NULL;
    }
  return NULL;
}

FileText *
file_text_read (const char *path, GError **error)
{
  g_autoptr (GBytes) bytes = file_text_read_bytes (path, error);
  return bytes ? file_text_decode (bytes, error) : NULL;
}
