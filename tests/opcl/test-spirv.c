/* Clover takes SPIR-V 1.0, and Debian's PoCL none. */

#include "fixture.h"

#include <dlfcn.h>

/* Clover leaks in a module that it unloads. Kept loaded, the leak can be told from one of ours. */
int
dlclose (void *handle)
{
  return 0;
}

static gboolean
loads (Fixture *f, gconstpointer data, gsize size)
{
  g_autoptr (GBytes) module = g_bytes_new (data, size);
  g_autoptr (OpclProgram) program = opcl_program_new_from_spirv (f->context, module, &f->error);

  return program != NULL;
}

static void
test_module_runs_in_either_byte_order (Fixture *f)
{
  gsize size;
  g_autofree guint32 *words = g_bytes_unref_to_data (fixture_read ("scale.spv"), &size);

  if (!opcl_device_has_extension (f->device, "cl_khr_il_program"))
    {
      g_assert_null (g_getenv ("LP_CL"));
      assert_explains (f, loads (f, words, size), CL_INVALID_OPERATION, "No device*takes SPIR-V*");
      return;
    }

  for (int order = 0; order < 2; order++)
    {
      g_autoptr (GBytes) module = g_bytes_new (words, size);
      g_autoptr (OpclProgram) program = opcl_program_new_from_spirv (f->context, module, &f->error);

      assert_ok (f, program && opcl_program_build (program, NULL, NULL, &f->error));
      assert_scales (f, program, 2);
      for (gsize i = 0; i < size / sizeof *words; i++)
        words[i] = GUINT32_SWAP_LE_BE (words[i]);
    }

  words[1] = 0x10900;
  assert_explains (f, loads (f, words, size), CL_INVALID_VALUE, "*SPIR-V 1.9*at most*");
}

static void
test_what_is_no_whole_kernel_module_is_refused (Fixture *f)
{
  g_autoptr (GBytes) source = fixture_read ("scale.cl");
  assert_explains (f, opcl_program_new_from_spirv (f->context, source, &f->error), CL_INVALID_VALUE, "*not a SPIR-V*");

  /* OpCapability Shader, OpFunction, OpFunctionEnd */
  guint32 shader[] = { 0x07230203, 0x10000, 0, 9, 0, 0x20011, 1, 0x50036, 1, 2, 0, 3, 0x10038 };
  assert_explains (f, loads (f, shader, sizeof shader), CL_INVALID_VALUE, "*Vulkan*");

  /* Up to the first OpFunctionEnd, past which a shorter module can be whole. */
  gsize size, end = 0;
  g_autofree guint32 *words = g_bytes_unref_to_data (fixture_read ("scale.spv"), &size);
  while (words[end] != 0x10038)
    end++;
  for (gsize cut = 0; cut < (end + 1) * sizeof *words; cut++)
    assert_fails (f, loads (f, words, cut), CL_INVALID_VALUE);
  assert_explains (f, loads (f, words, size - sizeof *words), CL_INVALID_VALUE, "*cut short*");
}

static void
test_random_words_are_refused (Fixture *f)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  guint32 words[40] = { 0x07230203, 0x10000 };

  /* With no opcode for a function, none of them is a module. */
  for (int round = 0; round < 2000; round++)
    {
      for (gsize i = 2; i < G_N_ELEMENTS (words); i++)
        words[i] = g_rand_int_range (random, 0, 9) << 16 | g_rand_int_range (random, 0, 50);
      assert_fails (f, loads (f, words, g_rand_int_range (random, 0, sizeof words)), CL_INVALID_VALUE);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/spirv/runs-in-either-byte-order", test_module_runs_in_either_byte_order);
  fixture_add ("/spirv/no-whole-kernel-module-is-refused", test_what_is_no_whole_kernel_module_is_refused);
  fixture_add ("/spirv/random-words-are-refused", test_random_words_are_refused);
  return g_test_run ();
}
