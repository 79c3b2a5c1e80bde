#include "engine/simulator/reports.h"

#include "engine/simulator/clues.h"

/* An address is a buffer's number above so many bits of offset. */
#define OFFSET_BITS 48

static const struct
{
  const char *pattern;
  Topic topic;
  FindingKind kind;
} headings[] = {
  { "OCLGRIND FATAL ERROR*", TOPIC_FATAL, FINDING_OTHER },
  { "Invalid read of size *", TOPIC_READ, FINDING_OUT_OF_BOUNDS },
  { "Invalid write of size *", TOPIC_WRITE, FINDING_OUT_OF_BOUNDS },
  { "Index (*) exceeds static array size *", TOPIC_INDEX, FINDING_OUT_OF_BOUNDS },
  { "Read-write data race *", TOPIC_READ_WRITE_RACE, FINDING_DATA_RACE },
  { "Write-write data race *", TOPIC_WRITE_WRITE_RACE, FINDING_DATA_RACE },
  { "Work-group divergence detected (barrier)", TOPIC_BARRIER, FINDING_BARRIER_DIVERGENCE },
  { "Work-group divergence detected *", TOPIC_COPY, FINDING_BARRIER_DIVERGENCE },
  { "Uninitialized value written *", TOPIC_UNSET_VALUE, FINDING_UNINITIALIZED },
  { "Controlflow depends on uninitialized *", TOPIC_UNSET_BRANCH, FINDING_UNINITIALIZED },
  { "*ninitialized*", TOPIC_UNSET_ADDRESS, FINDING_UNINITIALIZED },
  { "* is not aligned *", TOPIC_UNALIGNED, FINDING_OTHER },
  { "Unaligned address *", TOPIC_UNALIGNED, FINDING_OTHER },
  { "Work-item finished without waiting for events", TOPIC_NO_WAIT, FINDING_OTHER },
  { "*", TOPIC_UNKNOWN, FINDING_OTHER },
};

typedef struct
{
  const Plan *plan;
  const guint64 *addresses;
  gsize n_addresses;

  /* Of the report that is being read. */
  const PlanStep *step;
  gboolean is_flat;
} Reader;

static void
report_clear (gpointer data)
{
  SimulatorReport *self = data;
  g_free (self->heading);
  g_free (self->kernel);
  g_free (self->detail);
  g_free (self->array);
  place_clear (&self->place);
  place_clear (&self->other);
}

static const PlanStep *
find_step (const Plan *plan, const char *kernel)
{
  for (guint i = 0; i < plan->steps->len; i++)
    if (g_str_equal (g_array_index (plan->steps, PlanStep, i).kernel->name, kernel))
      return &g_array_index (plan->steps, PlanStep, i);
  return &g_array_index (plan->steps, PlanStep, 0);
}

static void
read_site (Reader *reader, GVariant *site, SimulatorReport *report, Place *place)
{
  const char *driver_path, *instruction;
  guint line, column;
  g_autoptr (GVariant) ids = NULL;
  g_variant_get (site, "(^&ayuu@at&s)", &driver_path, &line, &column, &ids, &instruction);
  report->copies_struct |= strstr (instruction, "@llvm.memcpy") != NULL;

  place->dimensions = MIN (g_variant_n_children (ids), reader->step->global.dimensions);
  for (guint i = 0; i < place->dimensions; i++)
    g_variant_get_child (ids, i, "t", &place->work_item[i]);

  const Sources *sources = reader->plan->build->sources;
  const SourceFile *file = line > 0 ? sources_find_file (sources, driver_path) : NULL;
  if (file == NULL)
    return;
  place->path = g_strdup (file->path);
  place->file = g_strdup (file->name);
  place->line = MIN (line, G_MAXINT);
  if (column == 0)
    return;

  g_autofree char *text = clues_get_line (file, line);
  g_autofree char *before = g_utf8_make_valid (text, (gssize) MIN (column - 1, strlen (text)));
  place->column = g_utf8_strlen (before, -1) + 1;

  /* A struct's copy is placed at what is copied, but its destination tells more. */
  const char *assignment = report->copies_struct && report->topic == TOPIC_UNSET_VALUE ? strrchr (before, '=') : NULL;
  if (report->array == NULL)
    report->array = clues_find_array (text, assignment ? assignment - before + 1 : column, &reader->is_flat);
}

static void
set_index (SimulatorReport *report, gint64 offset)
{
  gint64 size = (gint64) report->type->size;
  report->has_index = TRUE;
  report->index = offset < 0 ? (offset + 1) / size - 1 : offset / size;

  /* A wide access may start inside and end outside. */
  if (report->kind == FINDING_OUT_OF_BOUNDS && report->index >= 0)
    report->index = MAX (report->index, (gint64) report->length);
}

static void
find_buffer (const Reader *reader, SimulatorReport *report, guint64 base, gint64 offset)
{
  for (guint i = 0; i < MIN (reader->n_addresses, reader->plan->buffers->len); i++)
    if (reader->addresses[i] == base)
      {
        const PlanBuffer *buffer = &g_array_index (reader->plan->buffers, PlanBuffer, i);
        g_free (report->array);
        report->array = g_strdup (buffer->name);
        report->type = buffer->input->type;
        report->length = buffer->input->count;
        set_index (report, offset);
      }
}

/* Local arrays are numbered in no order that could be known here, so the name comes from the source. */
static void
find_local_array (const Reader *reader, SimulatorReport *report, gint64 offset)
{
  int position = kernel_find_parameter (reader->step->kernel, report->array);
  const PlanArgument *argument =
      position >= 0 ? &g_array_index (reader->step->arguments, PlanArgument, position) : NULL;
  gboolean is_argument = argument && argument->kind == ARGUMENT_LOCAL;
  report->type =
      is_argument ? argument->parameter->type : clues_find_local_type (reader->plan->build->sources, report->array);
  if (report->type == NULL || !reader->is_flat)
    return;
  report->length = is_argument ? argument->local_size / report->type->size : 0;
  set_index (report, offset);
}

static const ElementType *
find_parameter_type (const Kernel *kernel, const char *name)
{
  int position = name ? kernel_find_parameter (kernel, name) : -1;
  return position >= 0 ? g_array_index (kernel->parameters, Parameter, position).type : NULL;
}

static void
find_memory (const Reader *reader, SimulatorReport *report)
{
  if (report->topic == TOPIC_INDEX)
    {
      char *rest;
      report->index = (gint64) g_ascii_strtoull (strchr (report->heading, '(') + 1, &rest, 10);
      report->length = strchr (rest, '(') ? g_ascii_strtoull (strchr (rest, '(') + 1, NULL, 10) : 0;
      report->has_index = report->array && reader->is_flat;
      return;
    }

  const char *text = strstr (report->heading, "address 0x");
  if (text == NULL)
    return;

  /* A negative index shows as a huge offset in the buffer before. */
  guint64 address = g_ascii_strtoull (text + strlen ("address 0x"), NULL, 16);
  guint64 base = (address + (G_GUINT64_CONSTANT (1) << (OFFSET_BITS - 1))) >> OFFSET_BITS << OFFSET_BITS;
  if (strstr (report->heading, "private memory"))
    report->type = find_parameter_type (reader->step->kernel, report->array);
  else if (base == 0)
    report->is_null = TRUE;
  else if (strstr (report->heading, "local memory") == NULL)
    find_buffer (reader, report, base, (gint64) (address - base));
  else if (report->array)
    find_local_array (reader, report, (gint64) (address - base));
}

static gboolean
is_later (const Place *a, const Place *b)
{
  int order = g_strcmp0 (a->path, b->path);
  return b->path && (a->path == NULL || order > 0 || (order == 0 && a->line > b->line));
}

static SimulatorReport
read_report (Reader *reader, GVariant *entry)
{
  SimulatorReport report = { 0 };
  g_autoptr (GVariant) first = NULL;
  g_autoptr (GVariant) second = NULL;
  g_variant_get (entry, "(ssst@(ayuuats)@(ayuuats))", &report.heading, &report.kernel, &report.detail, &report.count,
                 &first, &second);

  gsize row = 0;
  while (!g_pattern_match_simple (headings[row].pattern, report.heading))
    row++;
  report.topic = headings[row].topic;
  report.kind = headings[row].kind;

  reader->step = find_step (reader->plan, report.kernel);
  read_site (reader, first, &report, &report.place);
  read_site (reader, second, &report, &report.other);
  find_memory (reader, &report);

  /* Which of a race's two accesses the simulator names first is chance. */
  if (report.kind == FINDING_DATA_RACE && is_later (&report.place, &report.other))
    {
      Place later = report.place;
      report.place = report.other;
      report.other = later;
    }
  return report;
}

GArray *
reports_read (GVariant *account, const Plan *plan)
{
  GArray *reports = g_array_new (FALSE, FALSE, sizeof (SimulatorReport));
  g_array_set_clear_func (reports, report_clear);

  g_autoptr (GVariant) addresses = g_variant_lookup_value (account, "addresses", G_VARIANT_TYPE ("at"));
  g_autoptr (GVariant) entries =
      g_variant_lookup_value (account, "reports", G_VARIANT_TYPE ("a(ssst(ayuuats)(ayuuats))"));
  if (addresses == NULL || entries == NULL)
    return reports;

  Reader reader = { plan };
  reader.addresses = g_variant_get_fixed_array (addresses, &reader.n_addresses, sizeof (guint64));
  for (gsize i = 0; i < g_variant_n_children (entries); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (entries, i);
      SimulatorReport report = read_report (&reader, entry);
      g_array_append_val (reports, report);
    }
  return reports;
}
