/* Diagnostics as they look in the text: an icon in the gutter, a tinted line and an underline. */

#pragma once

#include "app/editor/document.h"
#include "engine/assist/answers.h"

/* A broken header can cause thousands; the first ones tell why. */
#define MAX_SHOWN_DIAGNOSTICS 200

typedef struct
{
  const char *icon_name;
  const char *css_class;
  const char *color; /* NULL where it is not marked */
} SeverityLook;

extern const SeverityLook severity_looks[]; /* by Severity */

/* Readies a view, and the document that it shows. */
void marks_set_up (GtkSourceView *view);

void marks_clear (StudioDocument *document);

/* Without a @span, or with an empty one, the name at the place is underlined. */
void marks_add (StudioDocument *document, const Diagnostic *diagnostic, const TextSpan *span);

void marks_get_span (StudioDocument *document, const TextSpan *span, GtkTextIter *start, GtkTextIter *end);
