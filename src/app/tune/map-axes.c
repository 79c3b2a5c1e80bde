#include "app/tune/map-axes.h"

#include <glib/gi18n.h>

#define MAX_DIMENSIONS 3

static void
map_axis_free (gpointer data)
{
  MapAxis *self = data;

  g_free (self->label);
  g_ptr_array_unref (self->values);
  g_free (self->places);
  g_free (self);
}

static MapAxis *
add_map_axis (GPtrArray *map_axes, const TuneSpace *space, guint axis, const char *suffix)
{
  const TuneAxis *source = &g_array_index (space->axes, TuneAxis, axis);
  MapAxis *self = g_new (MapAxis, 1);

  *self = (MapAxis){ g_strjoin (" ", source->label, suffix, NULL), g_ptr_array_new_with_free_func (g_free), axis,
                     g_new (int, source->n_values) };
  g_ptr_array_add (map_axes, self);
  return self;
}

char *
map_axis_format_value (const TuneAxis *axis, guint place)
{
  if (axis->kind != TUNE_AXIS_LOCAL)
    return g_utf8_make_valid (tune_axis_show_value (axis, place), -1);

  g_auto (GStrv) sizes = g_strsplit (axis->values[place], ",", -1);
  /* Translators: the work-group size that the driver chooses. */
  return sizes[0] ? g_strjoinv (" × ", sizes) : g_strdup (_ ("auto"));
}

static void
add_whole (GPtrArray *map_axes, const TuneSpace *space, guint place)
{
  const TuneAxis *axis = &g_array_index (space->axes, TuneAxis, place);
  MapAxis *map_axis = add_map_axis (map_axes, space, place, NULL);

  for (guint i = 0; i < axis->n_values; i++)
    {
      map_axis->places[i] = (int) i;
      g_ptr_array_add (map_axis->values, map_axis_format_value (axis, i));
    }
}

/* NULL where the local size @value has no such dimension. */
static char *
get_size (const char *value, guint dimension)
{
  g_auto (GStrv) sizes = g_strsplit (value, ",", -1);
  return dimension < g_strv_length (sizes) ? g_strdup (sizes[dimension]) : NULL;
}

static int
compare_sizes (gconstpointer one, gconstpointer other)
{
  guint64 a = g_ascii_strtoull (*(char *const *) one, NULL, 10),
          b = g_ascii_strtoull (*(char *const *) other, NULL, 10);
  return (a > b) - (a < b);
}

static void
add_dimension (GPtrArray *map_axes, const TuneSpace *space, guint place, guint dimension)
{
  static const char *const names[MAX_DIMENSIONS] = { "x", "y", "z" };
  const TuneAxis *axis = &g_array_index (space->axes, TuneAxis, place);
  MapAxis *map_axis = add_map_axis (map_axes, space, place, names[dimension]);

  for (guint i = 0; i < axis->n_values; i++)
    {
      g_autofree char *size = get_size (axis->values[i], dimension);
      if (size && !g_ptr_array_find_with_equal_func (map_axis->values, size, g_str_equal, NULL))
        g_ptr_array_add (map_axis->values, g_steal_pointer (&size));
    }
  g_ptr_array_sort (map_axis->values, compare_sizes);
  for (guint i = 0, found; i < axis->n_values; i++)
    {
      g_autofree char *size = get_size (axis->values[i], dimension);
      map_axis->places[i] =
          size && g_ptr_array_find_with_equal_func (map_axis->values, size, g_str_equal, &found) ? (int) found : -1;
    }
}

static guint
count_dimensions (const TuneAxis *axis)
{
  g_auto (GStrv) sizes = g_strsplit (axis->values[axis->n_values - 1], ",", MAX_DIMENSIONS);
  return axis->kind == TUNE_AXIS_LOCAL ? g_strv_length (sizes) : 1;
}

GPtrArray *
map_axes_list (const TuneSpace *space)
{
  GPtrArray *map_axes = g_ptr_array_new_with_free_func (map_axis_free);
  GPtrArray *crowded = g_ptr_array_new_with_free_func (map_axis_free);

  for (guint i = 0; i < space->axes->len; i++)
    {
      guint count = count_dimensions (&g_array_index (space->axes, TuneAxis, i));

      add_whole (count > 1 ? crowded : map_axes, space, i);
      for (guint dimension = 0; count > 1 && dimension < count; dimension++)
        add_dimension (map_axes, space, i, dimension);
    }
  g_ptr_array_extend_and_steal (map_axes, crowded);
  return map_axes;
}

int
map_axis_locate (const MapAxis *self, const TuneTrial *trial)
{
  guint choice = trial->choices[self->axis];
  return choice < g_array_index (trial->space->axes, TuneAxis, self->axis).n_values ? self->places[choice] : -1;
}
