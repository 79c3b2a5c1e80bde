#include "engine/simulator/wording.h"

#include <glib/gi18n.h>
#include <stdint.h>
#include <stdio.h>

#define CURE_INDEX N_ ("Test the index against the array's length before using it, or make the array larger.")
#define CURE_UNSET                                                                                                     \
  N_ ("Give the variable a value where it is declared. Fill local memory, then call barrier(), before reading it.")
#define WHY_UNSET N_ ("Private and local memory start with whatever was there before, so the result is chance.")

static const struct
{
  const char *explanation, *cure;
} advice[] = {
  [TOPIC_READ] = { N_ ("A real device gives whatever lies there, or crashes."), CURE_INDEX },
  [TOPIC_WRITE] = { N_ ("A real device overwrites whatever lies there, or crashes."), CURE_INDEX },
  [TOPIC_INDEX] = { N_ ("A real device uses whatever lies beside the array."), CURE_INDEX },
  [TOPIC_READ_WRITE_RACE] = { N_ ("Work-items run in no fixed order, so the one that reads may get the old value or "
                                  "the new one."),
                              N_ ("Within a group, put barrier() between the write and the read, with the flag for "
                                  "that memory. Between groups, use a second buffer. If each work-item reads "
                                  "the element and writes it back, as with a counter, use an atomic function.") },
  [TOPIC_WRITE_WRITE_RACE] = { N_ ("Work-items run in no fixed order, so which value stays is chance."),
                               N_ ("Give each work-item an element of its own, let only one of them write, or use an "
                                   "atomic function such as atomic_add().") },
  [TOPIC_BARRIER] = { N_ ("Every work-item of a group must reach the same barrier, or a real device may hang or give "
                          "wrong results."),
                      N_ ("Move the barrier out of the condition or loop, and do not return before it: put the "
                          "condition around the work instead.") },
  [TOPIC_COPY] = { N_ ("The whole group makes an asynchronous copy together, so every work-item must ask for the same "
                       "one."),
                   N_ ("Call it outside any condition, with arguments that do not depend on the work-item.") },
  [TOPIC_UNSET_VALUE] = { WHY_UNSET, CURE_UNSET },
  [TOPIC_UNSET_BRANCH] = { WHY_UNSET, CURE_UNSET },
  [TOPIC_UNSET_ADDRESS] = { WHY_UNSET, CURE_UNSET },
  [TOPIC_UNALIGNED] = { N_ ("A value must lie at a multiple of its size. Some devices crash otherwise, and others use "
                            "the wrong bytes."),
                        N_ ("Use vloadn() or vstoren() in place of the pointer cast.") },
  [TOPIC_NO_WAIT] = { N_ ("Until it has been waited for, an asynchronous copy may not have happened."),
                      N_ ("Pass the copy's event to wait_group_events() before using the data.") },
  [TOPIC_UNKNOWN] = { N_ ("OpenCL does not define what this does, so devices differ."),
                      N_ ("Look up the rules for the functions that this line calls.") },
};

void
wording_advise (const SimulatorReport *report, gboolean after_stray_read, const char **explanation, const char **cure)
{
  *explanation = _ (advice[report->topic].explanation);
  *cure = report->is_null ? _ ("Give the argument a buffer, or test the pointer before using it.")
                          : _ (advice[report->topic].cure);
  if (after_stray_read && report->kind == FINDING_UNINITIALIZED)
    *explanation = _ ("The value may come from the read outside an array, so fix that first. Otherwise it comes from "
                      "private or local memory, which starts with whatever was there before.");
}

/* "line 4", with the file's name unless that is @known_path. */
static char *
name_line (const Place *place, const char *known_path)
{
  if (place->path == NULL)
    return g_strdup (_ ("an unknown line"));
  if (g_strcmp0 (place->path, known_path) == 0)
    return g_strdup_printf (_ ("line %u"), place->line);
  return g_strdup_printf (_ ("line %u of %s"), place->line, place->file);
}

/* " (work-item 3,7)", or nothing. */
static char *
name_work_item (const Place *place)
{
  g_autoptr (GString) ids = g_string_new (NULL);
  for (guint i = 0; i < place->dimensions; i++)
    g_string_append_printf (ids, "%s%" G_GUINT64_FORMAT, i > 0 ? "," : "", place->work_item[i]);
  return ids->len > 0 ? g_strdup_printf (_ (" (work-item %s)"), ids->str) : g_strdup ("");
}

static char *
name_element (const SimulatorReport *report)
{
  if (report->has_index)
    return g_strdup_printf ("%s[%jd]", report->array, (intmax_t) report->index);
  if (report->array)
    return g_strdup_printf (_ ("an element of %s"), report->array);
  return g_strdup (strstr (report->heading, "local memory") ? _ ("local memory") : _ ("memory"));
}

static char *
describe_access (const SimulatorReport *report, const char *line, const char *who)
{
  gboolean writes = report->topic == TOPIC_WRITE;
  const char *array = report->array ? report->array : _ ("an array");
  g_autofree char *element = name_element (report);
  gsize length = report->length;

  if (report->is_null)
    return g_strdup_printf (
        writes ? _ ("%s writes through a null pointer%s.") : _ ("%s reads through a null pointer%s."), line, who);
  if (report->topic == TOPIC_INDEX)
    return g_strdup_printf (_ ("%s uses index %jd in %s, where the size is %zu%s."), line, (intmax_t) report->index,
                            array, length, who);
  if (!report->has_index || length == 0)
    return g_strdup_printf (writes ? _ ("%s writes outside %s%s.") : _ ("%s reads outside %s%s."), line, array, who);
  return g_strdup_printf (
      writes ? ngettext ("%s writes %s, but %s has %zu element%s.", "%s writes %s, but %s has %zu elements%s.", length)
             : ngettext ("%s reads %s, but %s has %zu element%s.", "%s reads %s, but %s has %zu elements%s.", length),
      line, element, array, length, who);
}

static char *
describe_race (const SimulatorReport *report, const char *line, const char *who)
{
  g_autofree char *element = name_element (report);
  g_autofree char *other_line = name_line (&report->other, report->place.path);
  g_autofree char *other = name_work_item (&report->other);
  return g_strdup_printf (report->topic == TOPIC_WRITE_WRITE_RACE
                              ? _ ("%s%s and %s%s both write %s, in no fixed order.")
                              : _ ("%s%s and %s%s race for %s: one writes it while the other reads it."),
                          line, who, other_line, other, element);
}

static char *
describe_barrier (const SimulatorReport *report, const char *line, const char *who)
{
  guint arrived, size;
  if (sscanf (report->detail, "Only %9u out of %9u", &arrived, &size) == 2)
    return g_strdup_printf (_ ("only %u of the group's %u work-items reach the barrier on %s."), arrived, size, line);

  g_autofree char *other_line = name_line (&report->other, report->place.path);
  return g_strdup_printf (_ ("%s%s waits at another barrier than the work-items on %s, or with other arguments."), line,
                          who, other_line);
}

static char *
describe (const SimulatorReport *report, const char *line, const char *who)
{
  g_autofree char *element = name_element (report);
  switch (report->topic)
    {
    case TOPIC_READ:
    case TOPIC_WRITE:
    case TOPIC_INDEX:
      return describe_access (report, line, who);
    case TOPIC_READ_WRITE_RACE:
    case TOPIC_WRITE_WRITE_RACE:
      return describe_race (report, line, who);
    case TOPIC_BARRIER:
      return describe_barrier (report, line, who);
    case TOPIC_COPY:
      return g_strdup_printf (_ ("%s does not make the same copy in all work-items of the group%s."), line, who);
    case TOPIC_UNSET_VALUE:
      return g_strdup_printf (_ ("%s writes an uninitialised value to %s%s."), line, element, who);
    case TOPIC_UNSET_BRANCH:
      return g_strdup_printf (_ ("%s branches on an uninitialised value%s."), line, who);
    case TOPIC_UNSET_ADDRESS:
      return g_strdup_printf (_ ("%s uses an uninitialised index or pointer%s."), line, who);
    case TOPIC_UNALIGNED:
      return g_strdup_printf (_ ("%s uses a pointer that is not aligned for its type%s."), line, who);
    case TOPIC_NO_WAIT:
      return g_strdup_printf (_ ("%s ends the kernel without waiting for an asynchronous copy%s."), line, who);
    default:
      return g_strdup_printf (_ ("on %s%s, the simulator reports: %s."), line, who, report->heading);
    }
}

char *
wording_describe (const SimulatorReport *report)
{
  g_autofree char *line = name_line (&report->place, report->place.path);
  g_autofree char *who = name_work_item (&report->place);
  return describe (report, line, who);
}
