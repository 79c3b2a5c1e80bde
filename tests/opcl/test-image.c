#include "fixture.h"

static void
test_images_of_each_dimension_keep_their_pixels (Fixture *f)
{
  const gsize shapes[][3] = { { 12, 0, 0 }, { 4, 3, 0 }, { 3, 2, 2 } };
  const cl_image_format format = { CL_RGBA, CL_UNORM_INT8 };
  const char pixels[48] = "The forty-eight bytes of twelve RGBA pixels ...";

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    {
      g_autoptr (OpclImage) image = NULL;
      char read[48] = { 0 };

      if (shapes[i][1] == 0 && opcl_platform_get_version (f->platform) < 120)
        {
          assert_fails (f, opcl_image_new (f->context, 0, format, 12, 0, 0, &f->error), CL_INVALID_OPERATION);
          continue;
        }

      assert_ok (f,
                 image = opcl_image_new (f->context, 0, format, shapes[i][0], shapes[i][1], shapes[i][2], &f->error));
      g_assert_cmpuint (opcl_image_get_width (image), ==, shapes[i][0]);
      g_assert_cmpuint (opcl_image_get_height (image), ==, shapes[i][1]);
      g_assert_cmpuint (opcl_image_get_depth (image), ==, shapes[i][2]);
      g_assert_cmpuint (opcl_image_get_format (image).image_channel_order, ==, CL_RGBA);
      g_assert_cmpuint (opcl_context_get_n_mem_objects (f->context), ==, 1);
      g_assert_cmpuint (opcl_mem_object_get_size (OPCL_MEM_OBJECT (image)), >=, sizeof pixels);

      assert_ok (f, opcl_image_write (image, pixels, sizeof pixels, &f->error));
      assert_ok (f, opcl_image_read (image, read, sizeof read, &f->error));
      g_assert_cmpmem (read, sizeof read, pixels, sizeof pixels);
      assert_fails (f, opcl_image_read (image, read, sizeof read - 1, &f->error), CL_INVALID_VALUE);
    }
}

static void
test_sampler_clamps_to_the_edge (Fixture *f)
{
  const float pixels[4][4] = { [3] = { 1, 2, 3, 4 } };
  g_autoptr (OpclProgram) program = fixture_build (f, "sample.cl");
  g_autoptr (OpclKernel) kernel = opcl_kernel_new (program, "sample", &f->error);
  g_autoptr (OpclImage) image =
      opcl_image_new (f->context, CL_MEM_READ_ONLY, (cl_image_format){ CL_RGBA, CL_FLOAT }, 2, 2, 0, &f->error);
  g_autoptr (OpclSampler) sampler =
      opcl_sampler_new (f->context, FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, &f->error);
  g_autoptr (OpclBuffer) pixel = fixture_buffer (f, NULL, 16);

  if (opcl_platform_get_version (f->platform) >= 120)
    g_assert_cmpuint (opcl_kernel_get_parameter (kernel, 0)->access, ==, CL_KERNEL_ARG_ACCESS_READ_ONLY);
  assert_ok (f, opcl_image_write (image, pixels, sizeof pixels, &f->error));
  assert_ok (f, opcl_kernel_set_mem_object (kernel, 0, image, &f->error));
  assert_ok (f, opcl_kernel_set_sampler (kernel, 1, sampler, &f->error));
  assert_ok (f, opcl_kernel_set_mem_object (kernel, 2, pixel, &f->error));
  assert_ok (f, opcl_kernel_run (kernel, NULL, RANGE (1), &f->error));
  assert_buffer_holds (pixel, pixels[3], 16);
}

/* The specification demands these formats, and the driver itself counts the rest. */
static void
test_matrix_has_the_formats_of_the_driver (Fixture *f)
{
  const char *const required[] = { "CL_RGBA CL_UNORM_INT8", "CL_RGBA CL_SIGNED_INT16", "CL_RGBA CL_FLOAT" };
  g_autoptr (GVariant) matrix = opcl_device_query_image_formats (f->device, &f->error);
  g_assert_no_error (f->error);

  for (gsize i = 0; i < G_N_ELEMENTS (required); i++)
    {
      g_autoptr (GVariant) types = g_variant_lookup_value (matrix, required[i], NULL);
      g_autofree char *access = NULL;
      g_assert_true (g_variant_lookup (types, "image2d_t", "s", &access));
      g_assert_true (g_str_has_prefix (access, "read write"));
    }

  cl_uint expected, readable = 0;
  clGetSupportedImageFormats (opcl_context_get_handle (f->context), CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE3D, 0, NULL,
                              &expected);
  for (gsize i = 0; i < g_variant_n_children (matrix); i++)
    {
      g_autoptr (GVariant) types = NULL;
      g_autofree char *access = NULL;
      g_variant_get_child (matrix, i, "{s@a{ss}}", NULL, &types);
      readable +=
          g_variant_lookup (types, "image3d_t", "s", &access) && g_regex_match_simple ("^read\\b", access, 0, 0);
    }
  g_assert_cmpuint (readable, ==, expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/opcl/image/images-of-each-dimension-keep-their-pixels",
               test_images_of_each_dimension_keep_their_pixels);
  fixture_add ("/opcl/image/sampler-clamps-to-the-edge", test_sampler_clamps_to_the_edge);
  fixture_add ("/opcl/image/matrix-has-the-formats-of-the-driver", test_matrix_has_the_formats_of_the_driver);
  return g_test_run ();
}
