/* A column with a thumbnail for each buffer of a result. A click on one emits "picked" (guint position). */

#pragma once

#include <gtk/gtk.h>

#include "engine/result/result.h"

#define STUDIO_TYPE_BUFFER_STRIP (studio_buffer_strip_get_type ())
G_DECLARE_FINAL_TYPE (StudioBufferStrip, studio_buffer_strip, STUDIO, BUFFER_STRIP, GtkBox)

/* @result may be NULL. Nothing of it is kept. */
void studio_buffer_strip_set_result (StudioBufferStrip *self, const Result *result);

/* Marks the buffers that are on view. */
void studio_buffer_strip_mark (StudioBufferStrip *self, const char *const *names);
