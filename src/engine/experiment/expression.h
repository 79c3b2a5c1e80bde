/* Checks the OpenCL C expression in a spec such as "expr:16:i*i", before it is pasted into a kernel. */

#pragma once

#include <glib.h>

/* Refuses text that, put between brackets in a kernel, could be anything but an expression. The compiler judges the
 * rest. */
gboolean expression_check (const char *text, GError **error);

/* Sets an error that quotes @text and names the place. @column counts characters from 1; 0 means the end. */
gboolean expression_refuse (const char *text, guint column, const char *problem, GError **error);
