/* A source after "clang -E", and the way back from a byte of it to the user's files. OpenCL C's own macros, such as
 * FLT_MAX, are left for the driver. Hints to unroll are taken out, since a loop with probes is no longer worth it. */
#pragma once

#include "protocol/assist-calls.h"

#define PREPROCESSED_MAX_SIZE (16 << 20)

typedef struct Preprocessed Preprocessed;

/* Of the source at @unit in @request, which it borrows. */
Preprocessed *preprocessed_new (const AssistRequest *request, guint unit, GError **error);
void preprocessed_free (Preprocessed *self);

/* It has no line markers. */
const GString *preprocessed_get_text (const Preprocessed *self);

/* What a macro has written is at the macro's name. */
SitePlace preprocessed_locate (Preprocessed *self, guint offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Preprocessed, preprocessed_free)
