/* Save Buffer: asks for a file, and writes it on a thread. */

#pragma once

#include <adwaita.h>

#include "engine/result/result.h"

/* Suggests a name with @extension; the chosen name's own picks the format. @toasts gets word of the outcome. */
void buffer_save (const ResultBuffer *buffer, const char *extension, AdwToastOverlay *toasts);

/* An item for each format that can be written, which activates @action with its extension. */
GMenuModel *buffer_save_make_menu (const char *action);
