#include "cli/values.h"

#include "base/parallel.h"
#include "cli/terminal.h"
#include "engine/report/json-value.h"

#define BLOCK_COMPONENTS (256 * 1024)
#define LINE_WIDTH 100
#define MAX_PER_LINE 16

/* Columns are as wide as the widest of this many elements, so that the rest are formatted only once. */
#define MEASURED_ELEMENTS 16384

/* Formatting a number takes about as long as moving this many bytes, which is what parallel_for() counts. */
#define COMPONENT_COST 256

typedef struct Layout Layout;
typedef void (*AppendFunc) (const Layout *layout, GString *out, gsize index);

struct Layout
{
  const Array *array;
  const ValueRange *slice;
  AppendFunc append;

  gsize width;     /* of an element */
  gsize per_line;  /* elements */
  gsize per_plane; /* elements between blank lines; 0 for none */
  int index_width; /* 0 where lines have no index */

  gsize block_start;
  GString *parts[PARALLEL_MAX_PARTS];
};

static void
format_part (guint part, gsize start, gsize end, gpointer data)
{
  Layout *layout = data;
  GString *out = g_string_sized_new (4096);

  for (gsize i = start; i < end; i++)
    layout->append (layout, out, layout->block_start + i);
  layout->parts[part] = out;
}

static void
print_blocks (Layout *layout)
{
  guint n_components = layout->array->type->n_components;
  gsize block = MAX (1, BLOCK_COMPONENTS / n_components);

  for (gsize start = layout->slice->start; start < layout->slice->end && terminal_flush (); start += block)
    {
      layout->block_start = start;
      guint n_parts =
          parallel_for (MIN (block, layout->slice->end - start), n_components * COMPONENT_COST, format_part, layout);

      for (guint i = 0; i < n_parts; i++)
        {
          g_autoptr (GString) part = layout->parts[i];
          terminal_write (part->str, part->len);
        }
    }
}

static void
append_json (const Layout *layout, GString *out, gsize index)
{
  for (guint i = 0; i < layout->array->type->n_components; i++)
    {
      char text[SCALAR_TEXT_SIZE];
      array_format_component (layout->array, index, i, text);

      if (i > 0 || index > layout->slice->start)
        g_string_append_c (out, ',');
      if (json_digits_are_finite (text))
        g_string_append (out, text);
      else
        g_string_append_printf (out, "\"%s\"", text);
    }
}

void
values_print_json (const Array *array, const ValueRange *slice)
{
  Layout layout = { array, slice, append_json };
  print_blocks (&layout);
}

static void
append_text (const Layout *layout, GString *out, gsize index)
{
  gsize place = index - layout->slice->start;
  gsize column = place % layout->per_line;
  g_autofree char *text = array_format_element (layout->array, index);

  if (place > 0 && layout->per_plane > 0 && index % layout->per_plane == 0)
    g_string_append_c (out, '\n');
  if (column > 0)
    g_string_append_c (out, ' ');
  else if (layout->index_width > 0)
    g_string_append_printf (out, "[%*" G_GSIZE_FORMAT "] ", layout->index_width, index);

  for (gsize length = strlen (text); length < layout->width; length++)
    g_string_append_c (out, ' ');
  g_string_append (out, text);

  if (column + 1 == layout->per_line || index + 1 == layout->slice->end)
    g_string_append_c (out, '\n');
}

static gsize
measure_width (const Array *array, const ValueRange *slice)
{
  gsize step = (slice->end - slice->start) / MEASURED_ELEMENTS + 1;
  gsize width = 0;

  for (gsize i = slice->start; i < slice->end; i += step)
    {
      g_autofree char *text = array_format_element (array, i);
      width = MAX (width, strlen (text));
    }
  return width;
}

void
values_print_text (const Array *array, const ValueRange *slice)
{
  const Shape *shape = &array->shape;
  gsize row = shape->rank > 1 ? shape->sizes[shape->rank - 1] : 0;
  Layout layout = { array, slice, append_text, measure_width (array, slice) };

  if (row > 0 && slice->start % row == 0 && slice->end % row == 0)
    {
      layout.per_line = row;
      layout.per_plane = shape->rank == 3 ? row * shape->sizes[1] : 0;
    }
  else
    {
      layout.per_line = MAX_PER_LINE;
      while (layout.per_line > 1 && layout.per_line * (layout.width + 1) > LINE_WIDTH)
        layout.per_line /= 2;
      if (slice->end - slice->start > layout.per_line)
        layout.index_width = g_snprintf (NULL, 0, "%" G_GSIZE_FORMAT, slice->end - 1);
    }
  print_blocks (&layout);
}
