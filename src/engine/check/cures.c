#include "engine/check/cures.h"

#include <glib/gi18n.h>
#include <stdint.h>

static const PlanStep *
get_step (const Evidence *evidence)
{
  return &g_array_index (evidence->plan->steps, PlanStep, evidence->event->step);
}

/* The size of a group in one dimension, or 0 where that is not known. */
static gsize
get_group_size (const Evidence *evidence, guint dimension)
{
  const PlanStep *step = get_step (evidence);

  return dimension < step->local.dimensions && !step->ranges_vary ? step->local.sizes[dimension] : 0;
}

static char *
cure_outside (const Evidence *evidence, const Site *site, const Memory *memory, const Finding *finding)
{
  const Event *event = evidence->event;
  gint64 index = site->length ? event->details[1] : finding->index;
  guint64 length = site->length ?: memory->size / memory->element_size;

  if (site->is_image)
    return g_strdup (site->kind == SITE_READ ? _ (
                         "Read it through a sampler with CLK_ADDRESS_CLAMP_TO_EDGE, or test the coordinates first.")
                                             : _ ("Test the coordinates against the image's size before writing."));
  if (memory->is_null && site->length == 0)
    return g_strdup (_ ("Give the argument a buffer, or test the pointer before using it."));

  /* The event is that of the lowest work-item, so all before it were right. */
  for (guint i = 0; memory->space == OPCL_LOCAL && i < finding->place.dimensions; i++)
    {
      gsize group = get_group_size (evidence, i);

      if (group > 0 && index == event->id[i] && event->id[i] >= group)
        return g_strdup_printf (_ ("Each group has its own %s, but the index is the global id, %jd. Index it with "
                                   "get_local_id (%u)."),
                                memory->name, (intmax_t) index, i);
      if (index == event->id[i] && length < group)
        return g_strdup_printf (_ ("A group has %zu work-items in dimension %u. Give %s an element for each."), group,
                                i, memory->name);
    }

  if (index < 0)
    return g_strdup (_ ("Test that the index is not negative before using it."));
  if (memory->buffer && finding->place.dimensions == 1 && index == event->id[0] && site->length == 0)
    return g_strdup_printf (
        _ ("The range has more work-items than %s has elements. Return early where the global id is "
           "%ju or more."),
        memory->name, (uintmax_t) length);
  return g_strdup (_ ("Test the index against the array's length before using it, or make the array larger."));
}

static gboolean
is_same_group (const Evidence *evidence)
{
  const Range *offset = &get_step (evidence)->offset;
  gboolean same = evidence->partner != NULL;

  for (guint i = 0; same && i < get_step (evidence)->global.dimensions; i++)
    {
      gsize size = get_group_size (evidence, i), start = i < offset->dimensions ? offset->sizes[i] : 0;
      same = size > 0 && (evidence->event->id[i] - start) / size == (evidence->partner->id[i] - start) / size;
    }
  return same;
}

static gboolean
has_barrier_between (const Evidence *evidence)
{
  guint sites[] = { evidence->event->site, (guint) evidence->partner->details[0] };

  for (guint i = MIN (sites[0], sites[1]); i < MAX (sites[0], sites[1]); i++)
    if (evidence->rewritten->sites.items[i].kind == SITE_BARRIER)
      return TRUE;
  return FALSE;
}

static char *
cure_update (const Memory *memory)
{
  const ElementType *type = memory->buffer ? memory->buffer->input->type : NULL;

  if (type && scalar_is_float (type->components[0].scalar))
    return g_strdup (
        _ ("Floats have no atomic addition. Add up within each group, and add the groups' sums in a second "
           "step."));
  return g_strdup_printf (_ ("Change %s with an atomic function, such as atomic_add()."), memory->name);
}

static char *
cure_race (const Evidence *evidence, const Memory *memory, const Finding *finding)
{
  gboolean is_local = memory->space == OPCL_LOCAL;
  const char *flag = is_local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE";

  if (evidence->event->details[1] == 0)
    return g_strdup (_ ("Pass the copy's event to wait_group_events() before using the data."));
  if (evidence->both_write && finding->place.line == finding->other.line)
    return evidence->kinds & OPCL_READ
               ? cure_update (memory)
               : g_strdup (_ ("Give each work-item an element of its own, or let only one of them write."));
  if (is_same_group (evidence) && has_barrier_between (evidence))
    return g_strdup_printf (
        _ ("The barrier between the two does not keep them apart. Give it the flag %s, and in a loop "
           "put another at the end of each pass."),
        flag);
  if (is_local)
    return g_strdup_printf (_ ("Put barrier (%s) between the two accesses."), flag);
  if (evidence->kinds & OPCL_ATOMIC)
    return g_strdup (_ ("Use the value that the atomic function returns, or use the element in a later step."));
  if (evidence->both_write && !(evidence->kinds & OPCL_READ))
    return g_strdup (_ ("Give each work-item an element of its own, or let only one of them write."));
  return g_strdup_printf (
      _ ("A barrier holds back only one group. Read from %s and write to a second buffer, or do the "
         "two in separate steps."),
      memory->name);
}

static char *
cure_unset (const Evidence *evidence, const Memory *memory)
{
  const SiteObject *object = &evidence->rewritten->objects.items[evidence->event->object];

  if (memory->space == OPCL_LOCAL)
    return g_strdup_printf (_ ("Fill all of %s that is used, and then call barrier(), before reading it."),
                            memory->name);
  return g_strdup_printf (_ ("Give %s a value where it is declared, on line %u."), memory->name, object->place.line);
}

static char *
cure_misuse (const Site *site)
{
  switch (site->kind)
    {
    case SITE_DIVISION:
      return g_strdup (_ ("Test the divisor before dividing."));
    case SITE_CONVERSION:
      return g_strdup_printf (_ ("Convert it with convert_%s_sat(), which gives the nearest value that fits."),
                              site->name);
    case SITE_BARRIER:
    case SITE_WAIT:
      return g_strdup (
          _ ("Move the barrier out of the condition or loop, and do not return before it: put the condition "
             "around the work instead."));
    case SITE_COPY:
      return g_strdup (_ ("Call it outside any condition, with arguments that do not depend on the work-item."));
    case SITE_RETURN:
      return g_strdup (_ ("Pass the copy's event to wait_group_events() before the kernel ends."));
    default:
      return g_strdup (_ ("Use vloadn() or vstoren() in place of the pointer cast."));
    }
}

char *
cures_choose (const Evidence *evidence, const Memory *memory, const Finding *finding)
{
  const Site *site = &evidence->rewritten->sites.items[evidence->event->site];

  switch (evidence->event->kind)
    {
    case OPCL_OUTSIDE:
      return cure_outside (evidence, site, memory, finding);
    case OPCL_RACED:
      return cure_race (evidence, memory, finding);
    case OPCL_UNSET:
      return cure_unset (evidence, memory);
    default:
      return cure_misuse (site);
    }
}
