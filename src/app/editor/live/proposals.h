/* The completions that fit the word being typed, the best first. */

#pragma once

#include <gtksourceview/gtksource.h>

#include "engine/assist/answers.h"

#define STUDIO_TYPE_PROPOSAL (studio_proposal_get_type ())
G_DECLARE_FINAL_TYPE (StudioProposal, studio_proposal, STUDIO, PROPOSAL, GObject)

struct _StudioProposal
{
  GObject parent_instance;

  Completion completion;
  CompleteReply *reply; /* holds its strings */
};

/* Replaces what the GListStore @proposals holds by StudioProposals for those of @all that match @word. @all may be
 * NULL. */
void proposals_fill (GListModel *proposals, const Completions *all, const char *word);
