/* Converts between Clang's byte offsets and the lines and character columns of a TextPlace. */

#pragma once

#include "assist/unit.h"

/* Bytes of a file, from @start up to @end. */
typedef struct
{
  gsize start, end;
} ByteRange;

/* The name or number that @place is in or just after; empty, at @place, if there is none. */
ByteRange places_find_word (const File *file, TextPlace place);

/* For an extent within the line numbered @line. */
TextSpan places_get_span (const File *file, guint line, ByteRange extent);

typedef struct
{
  CXFile file; /* NULL outside any file */
  TextPlace place;
  const char *text, *text_end; /* the rest of the file */
} Spot;

/* Within a macro, the place where the macro or its argument is written. */
Spot places_locate (const Unit *unit, CXSourceLocation location);

/* The absolute path, or "" outside the user's files. */
char *places_get_path (const Unit *unit, CXSourceLocation location);

/* The span of the name, number or other character at @spot. */
TextSpan spot_get_token (Spot spot);
