/* A labelled entry for one key of a project's experiment. */

#pragma once

#include <gtk/gtk.h>

#include "app/common/project.h"

typedef enum
{
  SECTION_RANGE,
  SECTION_ARGUMENTS,
  SECTION_PARAMS,
  SECTION_OPTIONS,
  N_SECTIONS,
} Section;

typedef struct
{
  Section section;
  char *group, *key;
  char *label;
  char *detail;               /* a parameter's type, say; or NULL */
  char *placeholder;          /* what applies while the field is empty; or NULL */
  gboolean required;          /* emptying the field keeps the key */
  const Parameter *parameter; /* that the field feeds, or NULL; it lasts as long as the good build */
} FieldInfo;

#define STUDIO_TYPE_FIELD (studio_field_get_type ())
G_DECLARE_FINAL_TYPE (StudioField, studio_field, STUDIO, FIELD, GtkBox)

StudioField *studio_field_new (StudioProject *project, const FieldInfo *info);

/* Whether @info describes this field, whatever its placeholder. */
gboolean studio_field_matches (StudioField *self, const FieldInfo *info);
void studio_field_set_placeholder (StudioField *self, const char *placeholder);

/* Lines its entry up with those of the other fields in the same groups. @details may be NULL. */
void studio_field_align (StudioField *self, GtkSizeGroup *labels, GtkSizeGroup *details);

/* Text that is put into it goes to the project, as if typed. */
GtkEntry *studio_field_get_entry (StudioField *self);

/* Puts @control, such as a slider, after the entry. */
void studio_field_add_control (StudioField *self, GtkWidget *control);
