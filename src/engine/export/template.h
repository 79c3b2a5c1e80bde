/* Fills a text with JSON data, much as Mustache does, but with marks that C and Python do not use:
 *
 *   <%name%>               the value as it is
 *   <%"name%>              the value as a string literal that C, C++ and Python read alike
 *   <%#name%>…<%/name%>    once for each element of a list, once for any other value, and never for none
 *   <%^name%>…<%/name%>    only where there is no such value
 *
 * A name is looked for in the innermost section's object first. A section's mark that is alone on its line takes the
 * line with it. Values are never read as templates. */

#pragma once

#include <glib.h>
#include <json.h>

/* NULL if a mark or a section is not closed, or a value is missing. */
char *template_expand (const char *text, json_object *data);
