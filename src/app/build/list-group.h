/* A group of settings with an entry for each value of a list. "changed" follows each edit by the user. */

#pragma once

#include "app/widgets/dialogs.h"

#define STUDIO_TYPE_LIST_GROUP (studio_list_group_get_type ())
G_DECLARE_FINAL_TYPE (StudioListGroup, studio_list_group, STUDIO, LIST_GROUP, AdwPreferencesGroup)

/* Gives each row a button to choose a path of this @kind, which is written relative to @folder where it lies within it.
 */
void studio_list_group_hold_paths (StudioListGroup *self, ChooseKind kind, const char *folder, gboolean takes_formulas);

/* Fills an empty group. */
void studio_list_group_fill (StudioListGroup *self, GStrv values);

/* Without the rows that are empty. */
GStrv studio_list_group_get_values (StudioListGroup *self);
