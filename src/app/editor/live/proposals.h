/* The completions that fit the word being typed, the best first. */

#pragma once

#include <gtksourceview/gtksource.h>

#include "engine/assist/answers.h"

#define STUDIO_TYPE_PROPOSAL (studio_proposal_get_type ())
G_DECLARE_FINAL_TYPE (StudioProposal, studio_proposal, STUDIO, PROPOSAL, GObject)

const Completion *studio_proposal_get_completion (StudioProposal *self);

/* A list of StudioProposals, empty until it is filtered. Takes @completions, which may be NULL. */
GListModel *proposals_new (Completions *completions);
void proposals_filter (GListModel *proposals, const char *word);
