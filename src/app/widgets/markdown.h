/* Shows CommonMark: headings, emphasis, links, lists, quotes, rules, tables and code. A code block is highlighted as
 * the GtkSourceView language that it names ("c", "cpp", "java", "csharp", "python", "sh"), or else as OpenCL C; "text"
 * is left plain. HTML is shown as it is written. The widget is as tall as its text: put it in a scrolled window. */

#pragma once

#include <adwaita.h>

#define STUDIO_TYPE_MARKDOWN (studio_markdown_get_type ())
G_DECLARE_FINAL_TYPE (StudioMarkdown, studio_markdown, STUDIO, MARKDOWN, AdwBin)

GtkWidget *studio_markdown_new (void);

/* NULL empties it. */
void studio_markdown_set_text (GtkWidget *widget, const char *text);
