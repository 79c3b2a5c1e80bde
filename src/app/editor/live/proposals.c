#include "app/editor/live/proposals.h"

/* Nobody scrolls further; another letter brings up the rest. */
#define MAX_PROPOSALS 200

G_DEFINE_FINAL_TYPE_WITH_CODE (StudioProposal, studio_proposal, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))

typedef enum
{
  FIT_WHOLE,
  FIT_START,
  FIT_START_IN_ANY_CASE,
  FIT_SCATTERED, /* "ggid" for get_global_id */
  FIT_NONE,
} Fit;

static void
studio_proposal_finalize (GObject *object)
{
  message_unref (STUDIO_PROPOSAL (object)->reply);
  G_OBJECT_CLASS (studio_proposal_parent_class)->finalize (object);
}

static void
studio_proposal_class_init (StudioProposalClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_proposal_finalize;
}

static void
studio_proposal_init (StudioProposal *self)
{
}

static Fit
get_fit (const char *name, const char *word)
{
  if (g_str_has_prefix (name, word))
    return g_str_equal (name, word) ? FIT_WHOLE : FIT_START;
  if (g_ascii_strncasecmp (name, word, strlen (word)) == 0)
    return FIT_START_IN_ANY_CASE;
  if (strlen (word) < 3 || (*name != *word && strstr (name, word) == NULL))
    return FIT_NONE;

  for (; *name && *word; name++)
    word += *name == *word;
  return *word ? FIT_NONE : FIT_SCATTERED;
}

void
proposals_fill (GListModel *proposals, const Completions *all, const char *word)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func (g_object_unref);

  for (Fit fit = FIT_WHOLE; all && fit < FIT_NONE; fit++)
    for (guint i = 0; i < all->items->len && kept->len < MAX_PROPOSALS; i++)
      if (get_fit (g_array_index (all->items, Completion, i).name, word) == fit)
        {
          StudioProposal *proposal = g_object_new (STUDIO_TYPE_PROPOSAL, NULL);
          proposal->completion = g_array_index (all->items, Completion, i);
          proposal->reply = message_ref (all->reply);
          g_ptr_array_add (kept, proposal);
        }
  g_list_store_splice (G_LIST_STORE (proposals), 0, g_list_model_get_n_items (proposals), kept->pdata, kept->len);
}
