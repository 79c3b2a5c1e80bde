/* Turns what checks found, and what they could not look at, into Diagnostics for the text and for Problems. */

#pragma once

#include "engine/result/result.h"

typedef enum
{
  FINDINGS_AS_MARKS, /* each stands alone, so both places of a race get the whole text; echoes are left out */
  FINDINGS_AS_LIST,  /* a race's second place is a note, the echoes are folded, and each advice is given once */
} FindingsForm;

/* The findings of @check and of a run's @verdict on its bounds, then what they left unchecked, then @compiled. Either
 * result may be NULL. What both tell is there once. The caller owns the list. */
GPtrArray *findings_to_diagnostics (const Result *check, const Result *verdict, FindingsForm form, GPtrArray *compiled);
