/* What the viewer keeps of the buffer of one name from one result to the next: its views, and the user's choices. */

#pragma once

#include "app/viewer/shown-buffer.h"
#include "app/viewer/view.h"

#define N_VIEW_KINDS 4
#define TABLE_KIND 0

typedef struct
{
  const char *id;
  const char *label; /* marked with N_() */
  GType (*get_type) (void);
  gboolean (*suits) (const Array *array);
} ViewKind;

extern const ViewKind view_kinds[N_VIEW_KINDS];

typedef struct
{
  StudioView *views[N_VIEW_KINDS]; /* made when first shown */
  const char *chosen_kind;         /* one of view_kinds' own ids; NULL until the user picks one */
  Slice slice;
} BufferPage;

void buffer_page_free (BufferPage *self);

void buffer_page_choose (BufferPage *self, const char *id);

/* Gives @shown to its views, and returns the kind of the one to show, which exists from then on. */
guint buffer_page_show (BufferPage *self, const ShownBuffer *shown);

/* For a page that is hidden, so that none of its views keeps an old buffer alive. */
void buffer_page_set_buffer (BufferPage *self, const ResultBuffer *buffer);
