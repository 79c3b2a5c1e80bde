/* A row that asks for a name, and is hidden otherwise.
 *
 * "answered" (const char *name) comes with Enter. The row stays until it is dismissed, as Escape does. */

#pragma once

#include <gtk/gtk.h>

#define STUDIO_TYPE_NAME_PROMPT (studio_name_prompt_get_type ())
G_DECLARE_FINAL_TYPE (StudioNamePrompt, studio_name_prompt, STUDIO, NAME_PROMPT, GtkBox)

void studio_name_prompt_ask (StudioNamePrompt *self, const char *question, const char *name);

/* Says why the name will not do. */
void studio_name_prompt_refuse (StudioNamePrompt *self, const char *reason);

/* Hands the focus on, if it has it. */
void studio_name_prompt_dismiss (StudioNamePrompt *self);
