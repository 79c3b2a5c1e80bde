/* A labelled entry for one key of a project's experiment. */

#pragma once

#include <gtk/gtk.h>

#include "app/project/project.h"

typedef enum
{
  SECTION_RANGE,
  SECTION_INPUTS,
  SECTION_OUTPUTS,
  SECTION_BUFFERS, /* those that the step does not name as its own */
  SECTION_EXPECTED,
  SECTION_LOOP,
  SECTION_PARAMS,
  SECTION_OPTIONS,
  N_SECTIONS,
} Section;

/* Whether each of its fields has a row to itself, with a menu. */
#define SECTION_HAS_ROWS(section) ((section) >= SECTION_INPUTS && (section) <= SECTION_EXPECTED)

typedef struct
{
  Section section;
  Field *field;
  char *label;
  char *detail;               /* a parameter's type, say; or NULL */
  char *placeholder;          /* what applies while the field is empty; or NULL */
  gboolean required;          /* emptying the field keeps the key */
  const Parameter *parameter; /* that the field feeds, or NULL; it lasts as long as the good build */
  gboolean takes_file;
  char *words;   /* what the value means, to be shown in its place while it is not being typed; or NULL */
  char *problem; /* what is wrong with the value; or NULL */
} FieldInfo;

#define STUDIO_TYPE_FIELD (studio_field_get_type ())
G_DECLARE_FINAL_TYPE (StudioField, studio_field, STUDIO, FIELD, GtkBox)

StudioField *studio_field_new (StudioProject *project, const char *step, const FieldInfo *info);

/* Whether @info describes this field, whatever its placeholder and its problem. */
gboolean studio_field_matches (StudioField *self, const FieldInfo *info);

/* Whether the user has emptied the entry, and it still has the focus. */
gboolean studio_field_awaits_text (StudioField *self);

/* @old was removed while it had the focus. If this field is for the same key, it takes over the text and the focus. */
void studio_field_take_over (StudioField *self, StudioField *old);

/* Shows the key's present value, with the placeholder and the problem in @info. */
void studio_field_update (StudioField *self, const char *step, const FieldInfo *info);

/* Lines its entry up with those of the other fields in the same groups. @details may be NULL. */
void studio_field_align (StudioField *self, GtkSizeGroup *labels, GtkSizeGroup *details);
