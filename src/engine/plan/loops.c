#include "engine/plan/loops.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/experiment/pipeline.h"
#include "engine/plan/passes.h"

#define MAX_PASSES 100000000

/* The names in a list such as "diffuse; test". */
static GStrv
read_names (Planner *planner, Field field, GError **error)
{
  g_autofree char *text = NULL;
  return planner_read (planner, field, &text, error) ? pipeline_split_names (text) : NULL;
}

static gboolean
claim_steps (GHashTable *owners, GStrv members, GStrv steps, const char *loop, GError **error)
{
  if (members[0] == NULL)
    return refuse (error, _ ("Loop \"%s\" has no steps. List them, as in steps=first;second."), loop);

  for (char **member = members; *member; member++)
    {
      if (!g_strv_contains ((const char *const *) steps, *member))
        return refuse (error, _ ("Loop \"%s\" names the step \"%s\", which does not exist."), loop, *member);
      if (!g_hash_table_insert (owners, *member, (gpointer) loop))
        return refuse (error, _ ("Step \"%s\" is named twice. A step can be in one loop, once."), *member);
    }
  return TRUE;
}

GStrv
loops_order_steps (Planner *planner, GError **error)
{
  g_auto (GStrv) steps = experiment_list_names (planner->experiment, GROUP_STEP);
  g_auto (GStrv) loops = experiment_list_names (planner->experiment, GROUP_LOOP);
  g_autoptr (GHashTable) members = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_strfreev);
  g_autoptr (GHashTable) owners = g_hash_table_new (g_str_hash, g_str_equal);

  for (char **loop = loops; *loop; loop++)
    {
      GStrv names = read_names (planner, loop_field (*loop, LOOP_STEPS), error);
      g_hash_table_insert (members, *loop, names);
      if (names == NULL || !claim_steps (owners, names, steps, *loop, error))
        return NULL;
    }

  GPtrArray *order = g_ptr_array_new ();
  for (char **step = steps; *step; step++)
    {
      const char *loop = g_hash_table_lookup (owners, *step);
      GStrv names = loop ? g_hash_table_lookup (members, loop) : NULL;
      if (loop == NULL)
        g_ptr_array_add (order, g_strdup (*step));
      else if (g_str_equal (names[0], *step))
        {
          plan_add_loop (planner->plan, loop, order->len, g_strv_length (names));
          for (char **name = names; *name; name++)
            g_ptr_array_add (order, g_strdup (*name));
        }
    }
  g_ptr_array_add (order, NULL);
  return (GStrv) g_ptr_array_free (order, FALSE);
}

static PlanBuffer *
get_buffer (Planner *planner, const GArray *places, guint index)
{
  return &g_array_index (planner->plan->buffers, PlanBuffer, g_array_index (places, guint, index));
}

static gboolean
read_buffers (Planner *planner, Field field, GArray *places, GError **error)
{
  g_auto (GStrv) names = read_names (planner, field, error);
  for (char **name = names; names && *name; name++)
    {
      int place = plan_find_buffer (planner->plan, NULL, *name, error);
      if (place < 0)
        return FALSE;
      g_array_append_val (places, place);
    }
  return names != NULL;
}

static gboolean
check_swaps (Planner *planner, const GArray *swaps, GError **error)
{
  if (swaps->len % 2 != 0)
    return refuse (error, _ ("Buffers are swapped in pairs, as in swap=current;next."));

  for (guint i = 0; i < swaps->len; i += 2)
    {
      PlanBuffer *first = get_buffer (planner, swaps, i), *second = get_buffer (planner, swaps, i + 1);
      if (first == second || first->input->type != second->input->type || first->input->count != second->input->count)
        return refuse (error, _ ("\"%s\" and \"%s\" cannot be swapped. Name two buffers of one type and length."),
                       first->name, second->name);
      if (memcmp (&first->format, &second->format, sizeof first->format) != 0
          || memcmp (first->image_size.sizes, second->image_size.sizes, sizeof first->image_size.sizes) != 0)
        return refuse (error, _ ("\"%s\" and \"%s\" cannot be swapped. Name two images of one format and size."),
                       first->name, second->name);
      first->writable = second->writable = TRUE;
    }
  return TRUE;
}

static gboolean
read_count (Planner *planner, PlanLoop *loop, GError **error)
{
  g_autofree char *text = NULL;
  if (!planner_read (planner, loop_field (loop->name, LOOP_COUNT), &text, error))
    return FALSE;

  loop->count = MAX_PASSES;
  if (text == NULL && loop->flags->len == 0)
    return refuse (error, _ ("It would never end. Give it a count, or a buffer to run while."));
  if (text && (!scalar_parse (SCALAR_ULONG, text, &loop->count, NULL) || loop->count > MAX_PASSES))
    return refuse (error, _ ("The count \"%s\" is not a whole number from 0 to %d."), text, MAX_PASSES);
  return TRUE;
}

static gboolean
complete_loop (Planner *planner, PlanLoop *loop, GError **error)
{
  return read_buffers (planner, loop_field (loop->name, LOOP_SWAP), loop->swaps, error)
         && check_swaps (planner, loop->swaps, error)
         && read_buffers (planner, loop_field (loop->name, LOOP_RESET), loop->resets, error)
         && read_buffers (planner, loop_field (loop->name, LOOP_WHILE), loop->flags, error)
         && read_count (planner, loop, error) && passes_tabulate (planner, loop, error);
}

gboolean
loops_complete (Planner *planner, GError **error)
{
  for (guint i = 0; i < planner->plan->loops->len; i++)
    {
      PlanLoop *loop = &g_array_index (planner->plan->loops, PlanLoop, i);
      if (!complete_loop (planner, loop, error))
        {
          g_prefix_error (error, _ ("Loop \"%s\": "), loop->name);
          return FALSE;
        }
    }
  return TRUE;
}
