#pragma once

#include <gtk/gtk.h>

/* Applies the style sheet at the resource @path to the whole display. */
void style_add_sheet (const char *path);
