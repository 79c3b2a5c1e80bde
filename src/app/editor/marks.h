/* Diagnostics as they look in the text: an icon in the gutter, a tinted line and an underline. */

#pragma once

#include "app/editor/document.h"
#include "engine/model/diagnostic.h"

/* A broken header can cause thousands; the first ones tell why. */
#define MAX_SHOWN_DIAGNOSTICS 200

typedef struct
{
  const char *icon_name;
  const char *css_class;
  const char *color; /* NULL where it is not marked */
} SeverityLook;

const SeverityLook *severity_get_look (Severity severity);

/* Readies a view, and the document that it shows. */
void marks_set_up (GtkSourceView *view);

void marks_clear (StudioDocument *document);
void marks_add (StudioDocument *document, const Diagnostic *diagnostic);
