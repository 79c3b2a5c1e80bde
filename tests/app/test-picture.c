#include <math.h>

#include "app/viewer/picture.h"
#include "array/statistics.h"
#include "arrays.h"

static Picture
make_picture (const Array *array)
{
  Statistics statistics;
  Picture picture;

  statistics_compute (array, &statistics);
  picture_init (&picture, array, -1);
  picture_choose_range (&picture, PICTURE_BY_TYPE, statistics.min, statistics.max);
  return picture;
}

/* Takes @array. @expected has each pixel as RRGGBBAA. */
static void
assert_renders (Array *array, PictureRegion region, const char *expected)
{
  Picture picture = make_picture (array);
  g_autoptr (GBytes) bytes = picture_render (&picture, &region);
  g_autoptr (GString) text = g_string_new (NULL);
  const guint8 *data = g_bytes_get_data (bytes, NULL);

  for (gsize i = 0; i < g_bytes_get_size (bytes); i++)
    g_string_append_printf (text, "%s%02x", i > 0 && i % 4 == 0 ? " " : "", data[i]);
  g_assert_cmpstr (text->str, ==, expected);
  array_unref (array);
}

static PictureRegion
row_of (int width)
{
  return (PictureRegion){ 0, 0, 1, width, 1 };
}

static void
test_scalars_are_grey_over_their_range (void)
{
  assert_renders (make_array ("int", "1x3", (int[]){ -10, 0, 40 }), row_of (3), "000000ff 333333ff ffffffff");
  assert_renders (make_array ("double", "1x2", (double[]){ -1e308, 1e308 }), row_of (2), "000000ff ffffffff");
  assert_renders (make_array ("float", "1x2", (float[]){ 0, 0 }), row_of (2), "000000ff 000000ff");
  assert_renders (make_array ("float", "1x2", (float[]){ 7, 7 }), row_of (2), "ffffffff ffffffff");
}

static void
test_nan_and_infinity_are_marked (void)
{
  assert_renders (make_array ("float", "1x5", (float[]){ 1, 2, NAN, INFINITY, -INFINITY }), row_of (5),
                  "000000ff ffffffff ff00ffff 00d5e0ff 00d5e0ff");
  assert_renders (make_array ("float", "1x1", (float[]){ NAN }), row_of (1), "ff00ffff");
}

static void
test_vectors_are_colours (void)
{
  assert_renders (make_array ("uchar4", "1x2", (guint8[]){ 16, 32, 48, 255, 255, 0, 0, 128 }), row_of (2),
                  "102030ff 80000080");
  assert_renders (make_array ("float3", "1x2", (float[]){ 0.2, 0.4, 0.6, NAN, 0.8, 0.2, 0.2, NAN }), row_of (2),
                  "336699ff cc3333ff");
  assert_renders (make_array ("float3", "1x1", (float[]){ -1, 0.4, 7, 0 }), row_of (1), "0066ffff");
}

static void
test_region_is_magnified_or_averaged (void)
{
  const guint8 values[] = { 0, 10, 20, 30, 255, 51, 60, 70 };

  assert_renders (make_array ("uchar", "2x4", values), (PictureRegion){ 2, 1, 0.5, 3, 2 },
                  "3c3c3cff 3c3c3cff 464646ff 3c3c3cff 3c3c3cff 464646ff");
  assert_renders (make_array ("uchar", "2x4", values), (PictureRegion){ 0, 0, 2, 2, 1 }, "4f4f4fff 2d2d2dff");
}

static void
test_flat_buffer_is_folded (void)
{
  const struct
  {
    const char *count;
    gsize width, height;
  } cases[] = { { "1", 1, 1 }, { "10000", 100, 100 }, { "307200", 640, 480 }, { "2048", 64, 32 }, { "1001", 32, 32 } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (Array) array = make_counting_array ("int", cases[i].count, 0);
      Picture picture = make_picture (array);

      g_assert_cmpuint (picture.width, ==, cases[i].width);
      g_assert_cmpuint (picture.height, ==, cases[i].height);
    }
  assert_renders (make_counting_array ("int", "3", 0), (PictureRegion){ 0, 0, 1, 2, 2 },
                  "000000ff 808080ff ffffffff 00000000");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/picture/scalars-are-grey-over-their-range", test_scalars_are_grey_over_their_range);
  g_test_add_func ("/picture/nan-and-infinity-are-marked", test_nan_and_infinity_are_marked);
  g_test_add_func ("/picture/vectors-are-colours", test_vectors_are_colours);
  g_test_add_func ("/picture/region-is-magnified-or-averaged", test_region_is_magnified_or_averaged);
  g_test_add_func ("/picture/flat-buffer-is-folded", test_flat_buffer_is_folded);
  return g_test_run ();
}
