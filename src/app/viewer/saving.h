/* Save Buffer: asks for a file, and writes it on a thread. */

#pragma once

#include <adwaita.h>

#include "engine/result/pictures.h"

/* Suggests a name for @choice, an item of the menu; the chosen name's extension picks the format. A picture has the
 * @usual range unless the item names one. @toasts gets word of the outcome. */
void buffer_save (const ResultBuffer *buffer, const char *choice, PictureRange usual, AdwToastOverlay *toasts);

/* An item for each format that can be written, which activates @action with its choice. */
GMenuModel *buffer_save_make_menu (const char *action);
