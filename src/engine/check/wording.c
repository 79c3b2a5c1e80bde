#include "engine/check/wording.h"

#include <glib/gi18n.h>
#include <stdint.h>

#include "engine/check/cures.h"
#include "engine/check/instrumented.h"
#include "engine/check/shadows.h"

static Place
locate_event (const Evidence *evidence, const Event *event, const Site *site)
{
  Place place = instrumented_locate (evidence->plan->build->sources, site->place);

  place.dimensions = event ? g_array_index (evidence->plan->steps, PlanStep, event->step).global.dimensions : 0;
  for (guint i = 0; i < place.dimensions; i++)
    place.work_item[i] = event->id[i];
  return place;
}

static Memory
find_memory (const Evidence *evidence)
{
  const SiteObject *object = &evidence->rewritten->objects.items[evidence->event->object];
  const PlanStep *step = &g_array_index (evidence->plan->steps, PlanStep, evidence->event->step);
  const PlanArgument *argument = shadows_find_argument (step, object);
  Memory memory = { object->name,
                    object->space,
                    MAX (object->element_size, 1),
                    object->size,
                    object->columns,
                    .is_array = object->is_array,
                    .is_null =
                        evidence->event->object == OPCL_NULL_OBJECT || (argument && argument->kind == ARGUMENT_NULL) };

  if (argument && argument->kind == ARGUMENT_LOCAL)
    memory.size = argument->local_size;
  if (argument && argument->kind == ARGUMENT_BUFFER)
    {
      const PlanBuffer *buffer = memory.buffer = &g_array_index (evidence->plan->buffers, PlanBuffer, argument->buffer);
      const Shape *shape = &buffer->input->shape;
      gboolean is_image = buffer->image_size.dimensions > 0;

      memory.name = buffer->name;
      memory.element_size = is_image ? 1 << OPCL_PIXEL_SHIFT : buffer->input->type->size;
      memory.size = is_image ? 0 : g_bytes_get_size (buffer->input->bytes);
      memory.columns = buffer->image_size.dimensions > 1 ? buffer->image_size.sizes[0]
                       : !is_image && shape->rank > 1    ? shape->sizes[shape->rank - 1]
                                                         : 0;
      memory.is_array = TRUE;
    }
  return memory;
}

static gint64
divide_down (gint64 a, guint64 b)
{
  return a < 0 ? (a + 1) / (gint64) b - 1 : a / (gint64) b;
}

static void
set_index (Finding *finding, const Memory *memory, gint64 index)
{
  if (memory->name == NULL || *memory->name == '\0')
    return;
  finding->buffer = g_strdup (memory->name);
  finding->index = index;
  finding->has_row = memory->columns > 0;
  finding->row = finding->has_row ? divide_down (index, memory->columns) : 0;
  finding->column = (gint64) ((guint64) index - (guint64) finding->row * memory->columns);
}

static char *
name_element (const Finding *finding, const Memory *memory)
{
  if (finding->buffer == NULL || !memory->is_array)
    return g_strdup (finding->buffer ?: _ ("memory"));
  return g_strdup_printf ("%s[%jd]", finding->buffer, (intmax_t) finding->index);
}

/* "line 4", with the file's name unless that is @known_path. */
static char *
name_line (const Place *place, const char *known_path)
{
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

/* A finding while it gets its words. */
typedef struct
{
  const Evidence *evidence;
  const Site *site;
  const gint64 *details;
  Memory memory;
  Finding *finding;
  const char *line, *who;
} Draft;

static char *
describe_pixel (const Draft *draft)
{
  gint x = (gint) draft->details[0], y = (gint) (draft->details[0] >> 32), z = (gint) draft->details[1];
  const Range *size = draft->memory.buffer ? &draft->memory.buffer->image_size : &(Range){ 1, { 1 } };
  g_autofree char *extent = range_to_string (size);
  g_autofree char *at = size->dimensions > 2   ? g_strdup_printf ("%d,%d,%d", x, y, z)
                        : size->dimensions > 1 ? g_strdup_printf ("%d,%d", x, y)
                                               : g_strdup_printf ("%d", x);

  set_index (draft->finding, &draft->memory,
             (gint64) (((guint64) z * (size->dimensions > 1 ? size->sizes[1] : 1) + y) * size->sizes[0] + x));
  draft->finding->row = y;
  draft->finding->column = x;
  return g_strdup_printf (draft->site->kind == SITE_READ ? _ ("%s reads pixel %s of %s, whose size is %s%s.")
                                                         : _ ("%s writes pixel %s of %s, whose size is %s%s."),
                          draft->line, at, draft->memory.name, extent, draft->who);
}

static char *
describe_outside (const Draft *draft)
{
  const Memory *memory = &draft->memory;
  Finding *finding = draft->finding;
  gboolean writes = draft->site->kind != SITE_READ;
  gint64 index = divide_down (draft->details[0], memory->element_size);
  guint64 length = draft->site->length ?: memory->size / memory->element_size;

  finding->explanation = g_strdup (writes ? _ ("A real device overwrites whatever lies there, or crashes.")
                                          : _ ("A real device gives whatever lies there, or crashes."));
  if (draft->site->is_image)
    return describe_pixel (draft);
  if (memory->is_null && draft->site->length == 0)
    return g_strdup_printf (writes ? _ ("%s writes through a null pointer%s.")
                                   : _ ("%s reads through a null pointer%s."),
                            draft->line, draft->who);

  /* A vector may start inside and end outside. */
  set_index (finding, memory, draft->site->length == 0 && index >= 0 ? MAX (index, (gint64) length) : index);
  if (finding->has_row && draft->site->length == memory->columns && strchr (draft->site->name, '['))
    {
      finding->column = draft->details[1];
      finding->row = divide_down ((gint64) ((guint64) index - (guint64) finding->column), memory->columns);
    }

  const char *array = draft->site->length ? draft->site->name : memory->name;
  g_autofree char *element =
      g_strdup_printf ("%s[%jd]", array, (intmax_t) (draft->site->length ? draft->details[1] : finding->index));
  return g_strdup_printf (
      writes ? ngettext ("%s writes %s, but %s has %zu element%s.", "%s writes %s, but %s has %zu elements%s.", length)
             : ngettext ("%s reads %s, but %s has %zu element%s.", "%s reads %s, but %s has %zu elements%s.", length),
      draft->line, element, array, (gsize) length, draft->who);
}

static char *
describe_race (const Draft *draft)
{
  const Evidence *evidence = draft->evidence;
  Finding *finding = draft->finding;

  set_index (finding, &draft->memory, divide_down (draft->details[0], draft->memory.element_size));
  g_autofree char *element = name_element (finding, &draft->memory);
  if (draft->details[1] == 0)
    {
      finding->explanation = g_strdup (_ ("Until it has been waited for, an asynchronous copy may not have happened."));
      return g_strdup_printf (_ ("%s uses %s while an asynchronous copy of it is under way%s."), draft->line, element,
                              draft->who);
    }

  gboolean both_write = evidence->both_write && !(evidence->kinds & ~OPCL_WRITE);
  finding->explanation =
      g_strdup (both_write ? _ ("Work-items run in no fixed order, so which value stays is chance.")
                           : _ ("Work-items run in no fixed order, so the one that reads may get the old value or the "
                                "new one."));
  if (evidence->partner == NULL)
    return g_strdup_printf (_ ("%s%s races with another work-item for %s."), draft->line, draft->who, element);

  /* The write comes first. */
  const Site *other = &evidence->rewritten->sites.items[evidence->partner->details[0]];
  finding->other = locate_event (evidence, evidence->partner, other);
  if ((evidence->partner->details[1] & (OPCL_WRITE | OPCL_ATOMIC))
      && (!(draft->details[1] & (OPCL_WRITE | OPCL_ATOMIC)) || other < draft->site))
    {
      Place reader = finding->place;
      finding->place = finding->other;
      finding->other = reader;
    }

  g_autofree char *line = name_line (&finding->place, finding->place.path), *who = name_work_item (&finding->place);
  g_autofree char *other_line = name_line (&finding->other, finding->place.path);
  g_autofree char *other_who = name_work_item (&finding->other);
  return g_strdup_printf (both_write ? _ ("%s%s and %s%s both write %s, in no fixed order.")
                                     : _ ("%s%s and %s%s race for %s: one writes it while the other reads it."),
                          line, who, other_line, other_who, element);
}

static char *
describe_unset (const Draft *draft)
{
  const char *name = draft->memory.name;

  draft->finding->explanation =
      g_strdup (_ ("Private and local memory start with whatever was there before, so the result is chance."));
  if (draft->details[0])
    return g_strdup_printf (_ ("%s uses an index or a pointer that comes from %s before that was set%s."), draft->line,
                            name, draft->who);
  if (draft->site->kind == SITE_BRANCH)
    return g_strdup_printf (_ ("%s branches on a value that comes from %s before that was set%s."), draft->line, name,
                            draft->who);
  return g_strdup_printf (draft->site->kind == SITE_WRITE || draft->site->kind == SITE_UPDATE
                              ? _ ("%s stores a value that comes from %s before that was set%s.")
                              : _ ("%s uses a value that comes from %s before that was set%s."),
                          draft->line, name, draft->who);
}

static char *
describe_conversion (const Draft *draft)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  guint32 bits = (guint32) draft->details[0];
  float value;

  memcpy (&value, &bits, sizeof value);
  return g_strdup_printf (_ ("%s converts %s to %s, which cannot hold it%s."), draft->line,
                          g_ascii_formatd (text, sizeof text, "%g", value), draft->site->name, draft->who);
}

static char *
describe_misuse (const Draft *draft)
{
  Finding *finding = draft->finding;
  const char *explanation, *format;

  switch (draft->site->kind)
    {
    case SITE_DIVISION:
    case SITE_CONVERSION:
      finding->kind = FINDING_ARITHMETIC;
      explanation = _ ("OpenCL does not define the result, so devices differ.");
      format = _ ("%s divides an integer by zero%s.");
      break;
    case SITE_BARRIER:
    case SITE_WAIT:
      finding->kind = FINDING_BARRIER_DIVERGENCE;
      explanation =
          _ ("Every work-item of a group must reach the same barrier, or a real device may hang or give wrong "
             "results.");
      format = _ ("%s is reached by only some work-items of the group%s.");
      break;
    case SITE_COPY:
      finding->kind = FINDING_BARRIER_DIVERGENCE;
      explanation = _ ("The whole group makes an asynchronous copy together, so every work-item must ask for the same "
                       "one.");
      format = _ ("%s does not make the same copy in all work-items of the group%s.");
      break;
    case SITE_RETURN:
      explanation = _ ("Until it has been waited for, an asynchronous copy may not have happened.");
      format = _ ("%s ends the kernel without waiting for an asynchronous copy%s.");
      break;
    default:
      set_index (finding, &draft->memory, divide_down (draft->details[0], draft->memory.element_size));
      explanation = _ ("A value must lie at a multiple of its size. Some devices crash otherwise, and others use the "
                       "wrong bytes.");
      format = _ ("%s uses a pointer that is not aligned for its type%s.");
    }
  finding->explanation = g_strdup (explanation);
  return draft->site->kind == SITE_CONVERSION ? describe_conversion (draft)
                                              : g_strdup_printf (format, draft->line, draft->who);
}

/* The accesses of a copy can happen as late as the wait for it. */
static void
add_wait (const Evidence *evidence, Finding *finding)
{
  const Site *sites = evidence->rewritten->sites.items, *site = &sites[evidence->event->site];

  if (!g_str_has_prefix (site->name, "async_"))
    return;
  while (site < sites + evidence->rewritten->sites.len && site->kind != SITE_WAIT)
    site++;
  if (site < sites + evidence->rewritten->sites.len)
    finding->other = locate_event (evidence, NULL, site);
}

Finding
wording_make_finding (const Evidence *evidence)
{
  static const struct
  {
    FindingKind kind;
    char *(*describe) (const Draft *draft);
  } kinds[] = {
    [OPCL_OUTSIDE] = { FINDING_OUT_OF_BOUNDS, describe_outside },
    [OPCL_MISUSED] = { FINDING_OTHER, describe_misuse },
    [OPCL_RACED] = { FINDING_DATA_RACE, describe_race },
    [OPCL_UNSET] = { FINDING_UNINITIALIZED, describe_unset },
  };
  const Event *event = evidence->event;
  const Site *site = &evidence->rewritten->sites.items[event->site];
  const PlanStep *step = &g_array_index (evidence->plan->steps, PlanStep, event->step);
  Finding finding = { kinds[event->kind].kind,
                      .step = step->name,
                      g_strdup (step->kernel->name),
                      event->pass,
                      .place = locate_event (evidence, event, site),
                      .count = event->count };
  g_autofree char *line = name_line (&finding.place, finding.place.path), *who = name_work_item (&finding.place);
  Draft draft = { evidence, site, event->details, find_memory (evidence), &finding, line, who };

  finding.message = kinds[event->kind].describe (&draft);
  finding.cure = cures_choose (evidence, &draft.memory, &finding);
  if (event->kind == OPCL_OUTSIDE)
    add_wait (evidence, &finding);
  return finding;
}

char *
wording_describe_gap (const Gap *gap)
{
  switch (gap->kind)
    {
    case GAP_ASSEMBLY:
      return g_strdup (_ ("A check cannot look into assembly code."));
    case GAP_FOREIGN_CALL:
      return g_strdup_printf (_ ("%s() is neither defined in the sources nor a part of OpenCL C."), gap->name);
    case GAP_RECURSION:
      return g_strdup_printf (_ ("%s() calls itself, which OpenCL C does not allow."), gap->name);
    case GAP_BUILT_IN:
      return g_strdup_printf (_ ("A check does not know what memory %s() uses."), gap->name);
    case GAP_BARRIER_JUMP:
      return g_strdup (
          _ ("Barriers were not checked for divergence, since a check cannot follow this jump among them."));
    case GAP_SUB_GROUP:
      return g_strdup (_ ("Races within a sub-group were not looked for, since the kernel has a sub-group barrier."));
    default:
      return g_strdup (_ ("A check cannot follow this construct."));
    }
}

char *
wording_describe_unchecked (const Site *site)
{
  if (site->kind <= SITE_ATOMIC)
    return g_strdup (_ ("It is not known which array this pointer belongs to."));
  return g_strdup (_ ("A group passed too many barriers, so races within it were not looked for to the end."));
}
