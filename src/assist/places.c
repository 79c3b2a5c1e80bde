#include "assist/places.h"

#include "engine/experiment/text-file.h"

/* A byte that is not UTF-8 counts as one character, as in Latin-1. */
static const char *
skip_character (const char *text, const char *end)
{
  gboolean is_long = (guchar) *text >= 0x80 && (gint32) g_utf8_get_char_validated (text, end - text) > 0;
  return is_long ? g_utf8_next_char (text) : text + 1;
}

static guint
count_characters (const char *text, const char *end)
{
  guint count = 0;
  for (; text < end; text = skip_character (text, end))
    count++;
  return count;
}

static gboolean
is_in_word (char c)
{
  return g_ascii_isalnum (c) || c == '_' || (guchar) c >= 0x80;
}

static gboolean
is_line_end (char c)
{
  return c == '\n' || c == '\r';
}

static const char *
skip_word (const char *text, const char *end)
{
  while (text < end && is_in_word (*text))
    text++;
  return text;
}

ByteRange
places_find_word (const File *file, TextPlace place)
{
  const char *at = file->Contents, *end = at + file->Length;
  for (guint line = 1; line < place.line && at < end; line++)
    at = text_skip_line (at, end);
  for (guint column = 1; column < place.column && at < end && !is_line_end (*at); column++)
    at = skip_character (at, end);

  while (at > file->Contents && is_in_word (at[-1]))
    at--;
  return (ByteRange){ at - file->Contents, skip_word (at, end) - file->Contents };
}

TextSpan
places_get_span (const File *file, guint line, ByteRange extent)
{
  const char *start = file->Contents + extent.start, *margin = start;
  while (margin > file->Contents && !is_line_end (margin[-1]))
    margin--;

  guint column = 1 + count_characters (margin, start);
  return (TextSpan){ { line, column }, { line, column + count_characters (start, file->Contents + extent.end) } };
}

Spot
places_locate (const Unit *unit, CXSourceLocation location)
{
  Spot spot = { 0 };
  unsigned column, offset;
  size_t size;
  clang_getFileLocation (location, &spot.file, &spot.place.line, &column, &offset);
  const char *text = spot.file ? clang_getFileContents (unit->parsed, spot.file, &size) : NULL;
  if (text == NULL || offset > size || column == 0 || column - 1 > offset)
    return (Spot){ 0 };

  spot.text = text + offset;
  spot.text_end = text + size;
  spot.place.column = 1 + count_characters (spot.text - (column - 1), spot.text);
  return spot;
}

char *
places_get_path (const Unit *unit, CXSourceLocation location)
{
  CXFile file;
  unsigned offset;
  clang_getFileLocation (location, &file, NULL, NULL, &offset);
  if (file == NULL || clang_Location_isInSystemHeader (clang_getLocationForOffset (unit->parsed, file, offset)))
    return g_strdup ("");

  CXString name = clang_getFileName (file);
  char *path = g_canonicalize_filename (clang_getCString (name), NULL);
  clang_disposeString (name);
  return path;
}

TextSpan
spot_get_token (Spot spot)
{
  TextSpan span = { spot.place, spot.place };
  if (spot.text < spot.text_end && !is_line_end (*spot.text))
    span.end.column += MAX (1, count_characters (spot.text, skip_word (spot.text, spot.text_end)));
  return span;
}
