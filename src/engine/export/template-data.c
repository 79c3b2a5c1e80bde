#include "engine/export/template-data.h"

#include "engine/export/literal.h"

/* A buffer of more numbers than this comes from a file. */
#define MAX_LISTED 16

/* What may stand in a comment of any of the languages. */
#define COMMENT_CHARACTERS " *.,=()[]+-"

#define RANGES_SIZE sizeof (guint64[3][3])

typedef struct
{
  const Experiment *experiment;
  json_object *root, *buffers, *steps;
  GHashTable *files, *ids;
} Describer;

static void
set_number (json_object *object, const char *key, guint64 number)
{
  json_object_object_add (object, key, json_object_new_uint64 (number));
}

static void
set_flag (json_object *object, const char *key, gboolean flag)
{
  if (flag)
    json_set_text (object, key, "");
}

static void
take_text (json_object *object, const char *key, char *text)
{
  json_set_text (object, key, text);
  g_free (text);
}

static void
take_comment (json_object *object, char *text)
{
  take_text (object, "about", literal_make_plain (text, COMMENT_CHARACTERS));
  g_free (text);
}

/* The first @count sizes, of which none is below @least. */
static void
set_sizes (json_object *object, const char *key, const Range *range, guint count, gsize least)
{
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "%s%zu", i ? ", " : "", MAX (i < range->dimensions ? range->sizes[i] : 0, least));
  take_text (object, key, g_string_free (text, FALSE));
}

static const char *
set_id (Describer *self, json_object *object, const char *prefix, const char *name)
{
  g_autofree char *plain = literal_make_plain (name, "");
  char *id = g_strconcat (prefix, plain, NULL);
  for (guint number = 2; g_hash_table_contains (self->ids, id); number++)
    {
      g_free (id);
      id = g_strdup_printf ("%s%s_%u", prefix, plain, number);
    }
  g_hash_table_add (self->ids, id);
  json_set_text (object, "id", id);
  return id;
}

static const char *
get_buffer_id (const Describer *self, guint place)
{
  return json_object_get_string (json_object_object_get (json_object_array_get_idx (self->buffers, place), "id"));
}

static void
add_file (Describer *self, json_object *object, const char *key, const char *id, GBytes *bytes)
{
  char *path = g_strdup_printf ("inputs/%s.bin", id);
  json_set_text (object, key, path);
  g_hash_table_insert (self->files, path, g_bytes_ref (bytes));
}

static gboolean
is_zeros (GBytes *bytes)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  return storage_is_zeros (bytes) || (data[0] == 0 && memcmp (data, data + 1, size - 1) == 0);
}

static void
describe_image (const PlanBuffer *buffer, json_object *image)
{
  const Range *size = &buffer->image_size;
  json_set_text (image, "order", image_format_get_order_name (buffer->format) + strlen ("CL_"));
  json_set_text (image, "channel", image_format_get_type_name (buffer->format) + strlen ("CL_"));
  set_number (image, "dimensions", size->dimensions);
  set_number (image, "width", size->sizes[0]);
  set_number (image, "height", size->dimensions > 1 ? size->sizes[1] : 0);
  set_number (image, "depth", size->dimensions > 2 ? size->sizes[2] : 0);
  set_sizes (image, "shape", size, size->dimensions, 1);
  set_sizes (image, "region", size, 3, 1);
}

static void
describe_buffer (Describer *self, const PlanBuffer *buffer)
{
  json_object *entry = json_append_object (self->buffers);
  const Array *input = buffer->input;
  const char *id = set_id (self, entry, "buffer_", buffer->name);
  g_autofree char *shape = shape_to_string (&input->shape);

  take_comment (entry, g_strdup_printf ("%s %s", shape, input->type->name));
  take_text (entry, "output", g_strdelimit (g_strconcat (buffer->name, ".bin", NULL), "/", '_'));
  set_number (entry, "size", g_bytes_get_size (input->bytes));
  json_set_text (entry, "access", buffer->writable || buffer->image_size.dimensions == 0 ? "READ_WRITE" : "READ_ONLY");

  if (is_zeros (input->bytes))
    set_flag (entry, "zeros", TRUE);
  else if (!input->type->is_struct && input->count * input->type->n_components <= MAX_LISTED)
    literal_set_array (json_ensure_object (entry, "value"), input);
  else
    add_file (self, entry, "input", id, input->bytes);

  if (buffer->image_size.dimensions > 0)
    describe_image (buffer, json_ensure_object (entry, "image"));
  set_flag (self->root, "has_images", buffer->image_size.dimensions > 0);
  set_flag (self->root, "has_buffers", TRUE);
}

/* Whether a value that varies is simply the number of the pass, which needs no table. */
static gboolean
is_index (const Describer *self, const PlanStep *step, const PlanArgument *argument)
{
  const ElementType *type = argument->value->type;
  const char *text = experiment_get (self->experiment, *argument->field);
  return !type->is_struct && type->n_components == 1 && type->components[0].scalar != SCALAR_HALF
         && (text ? g_str_equal (text, "{" PLAN_LOOP_INDEX "}")
                  : g_str_equal (argument->parameter->name, PLAN_LOOP_INDEX));
}

static void
describe_fixed_argument (const Describer *self, const PlanArgument *argument, json_object *entry)
{
  switch (argument->kind)
    {
    case ARGUMENT_VALUE:
      literal_set_array (json_ensure_object (entry, "value"), argument->value);
      if (argument->value->type->is_struct)
        {
          g_autofree char *declared = parameter_to_string (argument->parameter);
          g_autofree char *fields = array_format_element (argument->value, 0);
          take_comment (entry, g_strdup_printf ("%s = %s", declared, fields));
        }
      break;
    case ARGUMENT_BUFFER:
      json_set_text (entry, "buffer", get_buffer_id (self, argument->buffer));
      break;
    case ARGUMENT_LOCAL:
      set_number (json_ensure_object (entry, "local"), "size", argument->local_size);
      break;
    default:
      set_flag (entry, "null", TRUE);
      break;
    case ARGUMENT_SAMPLER:
      entry = json_ensure_object (entry, "sampler");
      set_number (entry, "normalized", argument->sampler.normalized);
      json_set_text (entry, "addressing", sampler_get_name (argument->sampler.addressing) + strlen ("CL_ADDRESS_"));
      json_set_text (entry, "filter", sampler_get_name (argument->sampler.filter) + strlen ("CL_FILTER_"));
      break;
    }
}

static void
describe_step (Describer *self, const PlanStep *step)
{
  json_object *entry = json_append_object (self->steps);
  json_object *arguments = json_ensure_array (entry, "arguments");
  const char *id = set_id (self, entry, "", step->name);
  guint dimensions = step->global.dimensions;

  json_set_text (entry, "name", step->name);
  json_set_text (entry, "kernel", step->kernel->name);
  set_number (entry, "dimensions", dimensions);
  set_sizes (entry, "global_size", &step->global, dimensions, 0);
  set_sizes (entry, "local_size", &step->local, dimensions, 0);
  set_sizes (entry, "offset", &step->offset, dimensions, 0);
  set_flag (entry, "varies", step->passes != NULL);
  set_flag (entry, "ranges_vary", step->ranges_vary);

  gsize row = step->ranges_vary ? RANGES_SIZE : 0;
  gboolean has_cells = FALSE;
  for (guint i = 0; i < step->arguments->len; i++)
    {
      const PlanArgument *argument = &g_array_index (step->arguments, PlanArgument, i);
      json_object *item = json_append_object (arguments);
      set_number (item, "place", i);
      take_comment (item, parameter_to_string (argument->parameter));
      if (argument->kind == ARGUMENT_VALUE)
        set_number (item, "size", argument->value->type->size);

      if (!argument->varies)
        describe_fixed_argument (self, argument, item);
      else if (is_index (self, step, argument))
        {
          literal_set_type (json_ensure_object (item, "index"), argument->value->type->components[0].scalar);
          set_flag (entry, "uses_index", TRUE);
        }
      else
        {
          set_number (json_ensure_object (item, "cell"), "start", row);
          has_cells = TRUE;
        }
      row += argument->varies ? argument->value->type->size : 0;
    }
  if (!has_cells && !step->ranges_vary)
    return;

  json_object *table = json_ensure_object (entry, "table");
  add_file (self, table, "path", id, step->passes);
  set_number (table, "size", g_bytes_get_size (step->passes));
  set_number (table, "row", row);
  json_set_text (table, "about", !has_cells ? "sizes" : step->ranges_vary ? "sizes and values" : "values");
}

static void
list_buffers (const Describer *self, json_object *list, const GArray *places)
{
  for (guint i = 0; i < places->len; i++)
    {
      json_object *entry = json_append_object (list);
      json_set_text (entry, "id", get_buffer_id (self, g_array_index (places, guint, i)));
      set_flag (entry, "last", i + 1 == places->len);
    }
}

static void
describe_loop (Describer *self, const PlanLoop *loop, json_object *entry)
{
  json_object *steps = json_ensure_array (entry, "steps");
  for (guint i = 0; i < loop->n_steps; i++)
    {
      json_object *step = json_object_array_get_idx (self->steps, loop->first_step + i);
      json_object_array_add (steps, json_object_get (step));
      if (loop->n_planned < loop->count && json_object_object_get (step, "table"))
        set_number (entry, "planned", loop->n_planned);
    }

  json_object *swaps = json_ensure_array (entry, "swaps");
  for (guint i = 0; i < loop->swaps->len; i++)
    {
      guint place = g_array_index (loop->swaps, guint, i);
      json_set_text (i % 2 ? json_object_array_get_idx (swaps, i / 2) : json_append_object (swaps), i % 2 ? "b" : "a",
                     get_buffer_id (self, place));
      json_set_text (json_object_array_get_idx (self->buffers, place), "access", "READ_WRITE");
    }

  set_number (entry, "count", loop->count);
  list_buffers (self, json_ensure_array (entry, "resets"), loop->resets);
  list_buffers (self, json_ensure_array (entry, "flags"), loop->flags);
  set_flag (entry, "can_end", loop->flags->len > 0);
  set_flag (self->root, "has_flags", loop->flags->len > 0);
  set_flag (self->root, "has_swaps", loop->swaps->len > 0);
}

void
template_data_add_plan (const Plan *plan, const Experiment *experiment, json_object *description, GHashTable *files)
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Describer self = {
    experiment, description, json_ensure_array (description, "buffers"), json_ensure_array (description, "steps"),
    files,      ids
  };

  for (guint i = 0; i < plan->buffers->len; i++)
    describe_buffer (&self, &g_array_index (plan->buffers, PlanBuffer, i));
  for (guint i = 0; i < plan->steps->len; i++)
    describe_step (&self, &g_array_index (plan->steps, PlanStep, i));

  json_object *stages = json_ensure_array (description, "stages");
  for (guint i = 0; i < plan->steps->len; i++)
    {
      const PlanLoop *loop = plan_find_loop (plan, i);
      if (loop == NULL)
        json_object_array_add (stages, json_object_get (json_object_array_get_idx (self.steps, i)));
      else if (loop->first_step == i)
        describe_loop (&self, loop, json_ensure_object (json_append_object (stages), "loop"));
    }
}
