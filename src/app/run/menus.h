/* The run panel's menus, made as they open. */

#pragma once

#include "app/run/field.h"

/* Adds and arranges steps, loops, buffers and params, around the @step that is shown. */
GMenuModel *menu_new_for_pipeline (StudioProject *project, const char *step);

/* The specs and buffers that suit a field of @step, and what can be done to its buffer or param. */
GMenuModel *menu_new_for_field (StudioProject *project, const char *step, const FieldInfo *info);
