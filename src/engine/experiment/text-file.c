#include "engine/experiment/text-file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "base/fault.h"
#include "base/files.h"

static gboolean
check_size (guint64 size, const char *name, GError **error)
{
  return size <= TEXT_FILE_MAX_SIZE
         || refuse (error, _ ("%s is larger than %d MiB, the limit for a text file. Pass large data in a buffer."),
                    name, TEXT_FILE_MAX_SIZE >> 20);
}

static gboolean
check_file (const char *path, const char *name, GError **error)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0 || g_access (path, R_OK) != 0)
    return files_refuse_reading (path, name, errno, error);
  if (S_ISDIR (status.st_mode))
    return refuse (error, _ ("%s is a folder. Name a file in it."), name);
  if (!S_ISREG (status.st_mode))
    return refuse (error, _ ("%s is a pipe or a device. Save the text in a file, and name that."), name);
  return check_size (status.st_size, name, error);
}

GBytes *
text_file_read (const char *path, const char *name, GError **error)
{
  g_autoptr (GBytes) bytes = check_file (path, name, error) ? files_read (path, name, TEXT_FILE_MAX_SIZE, error) : NULL;
  return bytes != NULL && check_size (g_bytes_get_size (bytes), name, error) ? g_steal_pointer (&bytes) : NULL;
}

static gboolean
check_text (const char *text, gsize size, const char *name, GError **error)
{
  if (size >= 2 && (memcmp (text, "\xff\xfe", 2) == 0 || memcmp (text, "\xfe\xff", 2) == 0))
    return refuse (error, _ ("%s is saved as UTF-16. Save it as UTF-8."), name);
  if (size > 0 && memchr (text, '\0', size) != NULL)
    return refuse (error, _ ("%s is binary or UTF-16: it holds zero bytes. Use a text file, saved as UTF-8."), name);
  return TRUE;
}

GBytes *
text_file_accept (GBytes *bytes, const char *name, GError **error)
{
  gsize size;
  const char *text = g_bytes_get_data (bytes, &size);

  if (!check_size (size, name, error) || !check_text (text, size, name, error))
    return NULL;
  if (size == 0)
    return g_bytes_new_static ("", 0);

  gsize mark = size >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  return g_bytes_new_from_bytes (bytes, mark, size - mark);
}

const char *
text_skip_line (const char *line, const char *end)
{
  while (line < end)
    {
      char c = *line++;
      if (c == '\n' || (c == '\r' && (line == end || *line != '\n')))
        break;
    }
  return line;
}

char *
text_make_name (const char *text, gsize most)
{
  GString *name = g_string_new (NULL);
  for (const char *next = text; *next != '\0' && name->len < most; next = g_utf8_next_char (next))
    g_string_append_unichar (name, g_unichar_iscntrl (g_utf8_get_char (next)) ? ' ' : g_utf8_get_char (next));
  return g_strstrip (g_string_free (name, FALSE));
}
