/* The file's numbers, in C order, become the buffer's components in order, once a record's fields have been put in
 * the order of their names. A group is the shortest run of numbers that
 * is both whole items of the file and whole elements of the buffer. */

#include "array/formats.h"

#include <glib/gi18n.h>

#include "array/field-order.h"
#include "array/npy-header.h"
#include "array/scalar-private.h"
#include "base/fault.h"
#include "base/parallel.h"

/* Stays in a core's own cache between the read and the conversion. */
#define CHUNK_SIZE (128 * 1024UL)

typedef struct
{
  const Input *input;
  const NpyHeader *header;
  const ElementType *type;
  gsize group_values, group_items, group_elements;
  const guint8 *fortran_data; /* all of the file's data, where it has to be reordered */
  guint8 *elements;
  GError *errors[PARALLEL_MAX_PARTS];
} Job;

static const NpyField *
get_field (const NpyHeader *header, gsize value)
{
  return &g_array_index (header->fields, NpyField, value % header->fields->len);
}

/* The trailing axes that hold one element's components go away; or else the last axis is cut into elements. */
static gboolean
find_shape (const NpyHeader *header, guint width, Shape *shape)
{
  gsize axes[NPY_MAX_AXES] = { 1 };
  guint n_axes = MAX (header->n_axes, 1), kept = n_axes;
  gsize inner = header->fields->len;

  memcpy (axes, header->axes, header->n_axes * sizeof (gsize));
  while (inner < width && kept > 0)
    inner *= axes[--kept];

  if (inner == width)
    n_axes = kept;
  else if (axes[n_axes - 1] * header->fields->len % width == 0)
    axes[n_axes - 1] = axes[n_axes - 1] * header->fields->len / width;
  else
    return FALSE;

  *shape = (Shape){ CLAMP (n_axes, 1, SHAPE_MAX_RANK), { 1 } };
  guint folded = n_axes - MIN (n_axes, SHAPE_MAX_RANK);
  for (guint i = 0; i < n_axes; i++)
    if (i <= folded)
      shape->sizes[0] *= axes[i];
    else
      shape->sizes[i - folded] = axes[i];
  return TRUE;
}

/* PyOpenCL fills a 3-vector up with a field "padding0". A struct may have a member of that name too. */
static gboolean
is_padding (const char *name, const ElementType *type)
{
  const char *dot = strrchr (name, '.');
  gboolean is_so_named = g_str_equal (dot ? dot + 1 : name, "padding0");
  for (guint i = 0; is_so_named && i < type->n_components; i++)
    if (g_str_equal (type->components[i].name, name))
      return FALSE;
  return is_so_named;
}

/* Leaves @header with a field for each component of @type, in the same order. */
static gboolean
arrange_fields (NpyHeader *header, const ElementType *type, const char *file, GError **error)
{
  g_autoptr (GArray) fields = g_array_new (FALSE, FALSE, sizeof (NpyField));
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (guint i = 0; i < header->fields->len; i++)
    if (header->fields->len == type->n_components || !is_padding (get_field (header, i)->name, type))
      {
        g_array_append_vals (fields, get_field (header, i), 1);
        g_ptr_array_add (names, (char *) get_field (header, i)->name);
      }
  if (fields->len != type->n_components)
    return refuse (error,
                   _ ("Each record in \"%s\" has %u numbers, but type %s has %u. Save records with the same fields."),
                   file, fields->len, type->name, type->n_components);

  g_autofree guint *order = field_order_find (type, (const char *const *) names->pdata, file, error);
  g_array_set_size (header->fields, 0);
  for (guint i = 0; order && i < fields->len; i++)
    g_array_append_vals (header->fields, &g_array_index (fields, NpyField, order[i]), 1);
  return order != NULL;
}

static gboolean
choose_shape (const Job *job, const ReadOptions *options, Shape *shape, GError **error)
{
  const NpyHeader *header = job->header;
  guint width = job->type->n_components;
  gsize n_values = header->n_items * header->fields->len;

  if (options->shape.rank > 0 && n_values % width == 0)
    *shape = (Shape){ 1, { n_values / width } };
  else if (!find_shape (header, width, shape))
    return refuse (
        error,
        _ ("The last axis of \"%s\" has %zu numbers, but type %s has %u. Save an array whose last axis has that many, or a multiple."),
        job->input->name, (header->n_axes > 0 ? header->axes[header->n_axes - 1] : 1) * header->fields->len,
        job->type->name, width);
  return TRUE;
}

/* The index along each axis of the item that is number @item in C order. */
static void
unravel (const NpyHeader *header, gsize item, gsize place[NPY_MAX_AXES])
{
  for (guint axis = header->n_axes; axis-- > 0; item /= header->axes[axis])
    place[axis] = item % header->axes[axis];
}

static void
gather_items (const Job *job, gsize first, gsize count, guint8 *items)
{
  const NpyHeader *header = job->header;
  gsize place[NPY_MAX_AXES], strides[NPY_MAX_AXES], offset = 0;

  unravel (header, first, place);
  for (guint axis = 0; axis < header->n_axes; axis++)
    {
      strides[axis] = axis == 0 ? header->item_size : strides[axis - 1] * header->axes[axis - 1];
      offset += place[axis] * strides[axis];
    }

  for (gsize i = 0; i < count; i++)
    {
      memcpy (items + i * header->item_size, job->fortran_data + offset, header->item_size);
      for (guint axis = header->n_axes; axis-- > 0; place[axis] = 0)
        {
          offset += strides[axis];
          if (++place[axis] < header->axes[axis])
            break;
          offset -= strides[axis] * header->axes[axis];
        }
    }
}

static void
swap_bytes (guint8 *values, gsize size, gsize stride, gsize count)
{
  for (guint8 *value = values; value < values + count * stride; value += stride)
    for (gsize i = 0; i < size / 2; i++)
      {
        guint8 byte = value[i];
        value[i] = value[size - 1 - i];
        value[size - 1 - i] = byte;
      }
}

static gboolean
convert_long_double (Scalar scalar, gpointer to, long double value)
{
  double real = (double) value;
  if (scalar_is_float (scalar))
    return isinf (real) == isinf (value) && scalar_convert (scalar, to, 0, SCALAR_DOUBLE, &real, 0, 1) == 1;
  if (!(value >= scalar_get_min (scalar) && value <= scalar_get_max (scalar)) || value != truncl (value))
    return FALSE;
  scalar_store_bits (scalar, to, (Int128) value);
  return TRUE;
}

static gsize
convert_field (Scalar scalar, guint8 *to, gsize to_stride, const NpyField *field, guint8 *from, gsize from_stride,
               gsize count)
{
  if (field->is_swapped)
    swap_bytes (from, field->size, from_stride, count);
  if (!field->is_long_double)
    return scalar_convert (scalar, to, to_stride, field->scalar, from, from_stride, count);

  gsize i = 0;
  while (i < count && convert_long_double (scalar, to + i * to_stride, UNALIGNED (long double, from + i * from_stride)))
    i++;
  return i;
}

/* @value counts the file's numbers, and @data is where that one lies. */
static gboolean
refuse_value (const Job *job, gsize value, gconstpointer data, GError **error)
{
  const NpyField *field = get_field (job->header, value);
  Scalar scalar = job->type->components[value % job->type->n_components].scalar;
  char text[SCALAR_TEXT_SIZE];
  gsize place[NPY_MAX_AXES];

  if (field->is_long_double)
    g_snprintf (text, sizeof text, "%.21Lg", UNALIGNED (long double, data));
  else
    scalar_format (field->scalar, data, text);

  g_autoptr (GString) index = g_string_new (NULL);
  unravel (job->header, value / job->header->fields->len, place);
  for (guint axis = 0; axis < job->header->n_axes; axis++)
    g_string_append_printf (index, "%s%zu", axis > 0 ? ", " : "", place[axis]);

  g_autofree char *range = scalar_describe_range (scalar);
  /* Translators: the last %s is a sentence such as "Type uchar holds whole numbers from 0 to 255." */
  return refuse (error, _ ("The value %s at [%s] in \"%s\" does not fit type %s. %s"), text, index->str,
                 job->input->name, scalar_get_name (scalar), range);
}

static gboolean
convert_groups (const Job *job, gsize first, gsize count, guint8 *items, GError **error)
{
  const NpyHeader *header = job->header;
  const ElementType *type = job->type;
  gsize from_stride = job->group_items * header->item_size, to_stride = job->group_elements * type->size;
  gsize misfit = G_MAXSIZE;
  const guint8 *misfit_data = NULL;

  if (job->fortran_data)
    gather_items (job, first * job->group_items, count * job->group_items, items);
  else if (!input_read (job->input, header->data_offset + first * from_stride, items, count * from_stride, error))
    return FALSE;

  for (gsize value = 0; value < job->group_values; value++)
    {
      const NpyField *field = get_field (header, value);
      const Component *component = &type->components[value % type->n_components];
      guint8 *from = items + value / header->fields->len * header->item_size + field->offset;
      guint8 *to = job->elements + first * to_stride + value / type->n_components * type->size + component->offset;

      gsize done = convert_field (component->scalar, to, to_stride, field, from, from_stride, count);
      if (done < count && (first + done) * job->group_values + value < misfit)
        {
          misfit = (first + done) * job->group_values + value;
          misfit_data = from + done * from_stride;
        }
    }
  return misfit_data == NULL || refuse_value (job, misfit, misfit_data, error);
}

static void
convert_part (guint part, gsize start, gsize end, gpointer data)
{
  Job *job = data;
  gsize group_size = job->group_items * job->header->item_size;
  gsize chunk = MIN (CHUNK_SIZE / group_size + 1, end - start);
  g_autofree guint8 *items = g_malloc (chunk * group_size);

  while (start < end && convert_groups (job, start, MIN (chunk, end - start), items, &job->errors[part]))
    start += chunk;
}

static gboolean
needs_reordering (const NpyHeader *header)
{
  guint n_long_axes = 0;
  for (guint axis = 0; axis < header->n_axes; axis++)
    n_long_axes += header->axes[axis] > 1;
  return header->is_fortran_order && n_long_axes > 1;
}

/* Whether the file's bytes are the buffer's, with no padding that would have to be cleared. */
static gboolean
has_same_layout (const Job *job)
{
  gsize size = 0;
  for (gsize value = 0; value < job->group_values; value++)
    {
      const NpyField *field = get_field (job->header, value);
      const Component *component = &job->type->components[value % job->type->n_components];
      if (field->is_swapped || field->scalar != component->scalar || component->offset != size % job->type->size
          || field->offset != size % job->header->item_size)
        return FALSE;
      size += field->size;
    }
  return size == job->group_items * job->header->item_size && size == job->group_elements * job->type->size;
}

static gboolean
read_elements (Job *job, Storage *storage, GError **error)
{
  const NpyHeader *header = job->header;
  gsize data_size = header->n_items * header->item_size;
  g_autoptr (Storage) whole = NULL;

  while (++job->group_elements * job->type->n_components % header->fields->len != 0)
    continue;
  job->group_values = job->group_elements * job->type->n_components;
  job->group_items = job->group_values / header->fields->len;

  if (needs_reordering (header))
    {
      whole = storage_new (data_size, error);
      if (whole == NULL || !input_fill (job->input, header->data_offset, whole, data_size, error))
        return FALSE;
      job->fortran_data = storage_get_data (whole);
    }
  else if (has_same_layout (job))
    return input_fill (job->input, header->data_offset, storage, data_size, error);

  guint n_parts =
      parallel_for (header->n_items / job->group_items, job->group_items * header->item_size, convert_part, job);
  gboolean failed = FALSE;
  for (guint part = 0; part < n_parts; part++)
    if (job->errors[part])
      {
        g_propagate_error (failed ? NULL : error, job->errors[part]);
        failed = TRUE;
      }
  return !failed;
}

Array *
npy_read (const Input *input, const ElementType *type, const ReadOptions *options, GError **error)
{
  g_autoptr (NpyHeader) header = npy_header_read (input, error);
  Job job = { input, header, type };
  Shape shape;
  gsize size;

  if (header == NULL || (header->is_record && !arrange_fields (header, type, input->name, error))
      || !choose_shape (&job, options, &shape, error) || !read_options_apply (options, type, &shape, &size, error))
    return NULL;

  g_autoptr (Storage) storage = storage_new (size, error);
  if (storage == NULL)
    return NULL;
  job.elements = storage_get_data (storage);
  return read_elements (&job, storage, error) ? array_new_from_storage (type, &shape, g_steal_pointer (&storage))
                                              : NULL;
}
