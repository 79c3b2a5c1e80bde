#include "support.h"

static void
test_built_in_types_have_the_layout_of_opencl (void)
{
  const ElementType *float3 = element_type_from_name ("float3"), *uchar16 = element_type_get (SCALAR_UCHAR, 16);

  g_assert_true (float3 == element_type_get (SCALAR_FLOAT, 3));
  g_assert_cmpuint (float3->size, ==, 16);
  g_assert_cmpuint (float3->n_components, ==, 3);
  g_assert_cmpstr (float3->components[2].name, ==, "z");
  g_assert_cmpuint (float3->components[2].offset, ==, 8);
  g_assert_cmpstr (uchar16->name, ==, "uchar16");
  g_assert_cmpstr (uchar16->components[10].name, ==, "sA");
}

static void
test_types_are_found_as_drivers_spell_them (void)
{
  g_assert_cmpstr (element_type_from_name ("unsigned int")->name, ==, "uint");
  g_assert_cmpstr (element_type_from_name ("signed char")->name, ==, "char");
  g_assert_cmpuint (element_type_from_name ("double16")->size, ==, 128);
  g_assert_null (element_type_from_name ("float5"));
  g_assert_null (element_type_from_name ("float1"));
  g_assert_null (element_type_from_name ("real"));
}

static void
test_equal_structs_are_one_type (void)
{
  char name[] = "a";
  const ElementType *first = element_type_get_struct ("S", 8, &(Component){ name, SCALAR_INT, 0 }, 1);
  name[0] = 'b';

  g_assert_cmpstr (first->components[0].name, ==, "a");
  g_assert_true (first == element_type_get_struct ("S", 8, &(Component){ "a", SCALAR_INT, 0 }, 1));
  g_assert_true (first != element_type_get_struct ("S", 8, &(Component){ "b", SCALAR_INT, 0 }, 1));
  g_assert_true (first != element_type_get_struct ("S", 8, &(Component){ "a", SCALAR_FLOAT, 0 }, 1));
  g_assert_true (first != element_type_get_struct ("S", 8, &(Component){ "a", SCALAR_INT, 4 }, 1));
}

static void
test_shapes_are_row_major (void)
{
  Shape shape;
  g_assert_true (shape_parse ("2X3 x 1e2", &shape, NULL));

  g_autofree char *text = shape_to_string (&shape);
  g_assert_cmpstr (text, ==, "2x3x100");
  g_assert_cmpuint (shape.sizes[0], ==, 2);
  g_assert_cmpuint (shape_get_count (&shape), ==, 600);
}

static void
test_bad_shapes_are_refused (void)
{
  static const char *const cases[][2] = {
    { "", "missing" },        { "4x0", "zero" },       { "0x10", "decimal" },
    { "4x", "not a shape" },  { "-1", "not a shape" }, { "2.5", "not a shape" },
    { "4,4", "not a shape" }, { "1x2x3x4", "three" },  { "4294967296x4294967296", "counted" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      GError *error = NULL;
      g_assert_false (shape_parse (cases[i][0], &(Shape){ 0 }, &error));
      assert_refused (&error, cases[i][1]);
    }
}

static void
test_elements_print_without_padding (void)
{
  g_autoptr (Array) particles = make_array ("Particle", (Particle[]){ { 1 }, { 7, { 9 }, { 1, 2.5f, 3, 9 }, 0.1 } }, 2);
  g_autoptr (Array) shorts = make_array ("short", (gint16[]){ 1, -3 }, 2);
  g_autofree char *particle = array_format_element (particles, 1);
  g_autofree char *number = array_format_element (shorts, 1);

  g_assert_cmpstr (particle, ==, "(7, 1, 2.5, 3, 0.1)");
  g_assert_cmpstr (number, ==, "-3");
  g_assert_cmpfloat (array_get_double (particles, 1, 2), ==, 2.5);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/array/built-in-types-have-the-layout-of-opencl", test_built_in_types_have_the_layout_of_opencl);
  g_test_add_func ("/array/types-are-found-as-drivers-spell-them", test_types_are_found_as_drivers_spell_them);
  g_test_add_func ("/array/equal-structs-are-one-type", test_equal_structs_are_one_type);
  g_test_add_func ("/array/shapes-are-row-major", test_shapes_are_row_major);
  g_test_add_func ("/array/bad-shapes-are-refused", test_bad_shapes_are_refused);
  g_test_add_func ("/array/elements-print-without-padding", test_elements_print_without_padding);
  return g_test_run ();
}
