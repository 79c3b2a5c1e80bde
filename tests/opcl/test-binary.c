#include "fixture.h"

#include <dlfcn.h>
#include <string.h>

/* The container as docs/formats.md states it. */
#define HEAD_SIZE 56
#define BODY_TYPE "(ussssa(sa(ssuut))ay)"

static const char *own_path;
static guint binaries_given_to_driver;
static gboolean withhold_argument_info;

cl_program
clCreateProgramWithBinary (cl_context context, cl_uint num_devices, const cl_device_id *device_list,
                           const size_t *lengths, const unsigned char **binaries, cl_int *binary_status,
                           cl_int *errcode_ret)
{
  typeof (clCreateProgramWithBinary) *real = dlsym (RTLD_NEXT, "clCreateProgramWithBinary");

  binaries_given_to_driver++;
  return real (context, num_devices, device_list, lengths, binaries, binary_status, errcode_ret);
}

/* As Intel's driver does for a binary. */
cl_int
clGetKernelArgInfo (cl_kernel kernel, cl_uint arg_indx, cl_kernel_arg_info param_name, size_t param_value_size,
                    void *param_value, size_t *param_value_size_ret)
{
  typeof (clGetKernelArgInfo) *real = dlsym (RTLD_NEXT, "clGetKernelArgInfo");

  return withhold_argument_info
             ? CL_KERNEL_ARG_INFO_NOT_AVAILABLE
             : real (kernel, arg_indx, param_name, param_value_size, param_value, param_value_size_ret);
}

/* Made once, for the first device. */
static GBytes *
get_binary (Fixture *f)
{
  static GBytes *binary;

  if (binary == NULL)
    {
      g_autoptr (OpclProgram) program = fixture_build (f, "scale.cl");
      assert_ok (f, binary = opcl_program_dup_binary (program, NULL, &f->error));
    }
  return binary;
}

static GBytes *
seal (gconstpointer body, gsize size)
{
  guint64 numbers[] = { GUINT64_TO_LE (1), GUINT64_TO_LE (size) };
  guint8 digest[32];
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  GByteArray *file = g_byte_array_new ();

  g_checksum_update (checksum, body, (gssize) size);
  g_checksum_get_digest (checksum, digest, &(gsize){ sizeof digest });
  g_byte_array_append (file, (const guint8 *) "\x89OPCL\r\n\x1a", 8);
  g_byte_array_append (file, (const guint8 *) numbers, sizeof numbers);
  g_byte_array_append (file, digest, sizeof digest);
  return g_byte_array_free_to_bytes (g_byte_array_append (file, body, size));
}

static GBytes *
forge (const char *platform, const char *device, const char *driver_version)
{
  g_autoptr (GVariant) body = g_variant_ref_sink (
      g_variant_new_parsed ("(@u 2, %s, %s, %s, '-DN=1', [('k', [('x', 'int', @u 1, @u 2, @t 3)])], [@y 7, 8, 9])",
                            platform, device, driver_version));

  g_assert_cmpstr (g_variant_get_type_string (body), ==, BODY_TYPE);
  return seal (g_variant_get_data (body), g_variant_get_size (body));
}

static void
assert_refused (Fixture *f, GBytes *taken, const char *pattern)
{
  g_autoptr (GBytes) binary = taken;

  binaries_given_to_driver = 0;
  assert_explains (f, opcl_program_new_from_binary (f->context, NULL, binary, &f->error), CL_INVALID_BINARY, pattern);
  g_assert_cmpuint (binaries_given_to_driver, ==, 0);
}

static void
test_loaded_binary_runs_and_knows_its_parameters (Fixture *f)
{
  GBytes *binary = get_binary (f);

  withhold_argument_info = TRUE;
  g_autoptr (OpclProgram) program = opcl_program_new_from_binary (f->context, NULL, binary, &f->error);
  assert_scales (f, program, 2);
  g_assert_cmpuint (binaries_given_to_driver, ==, 1);

  g_autoptr (OpclKernel) kernel = opcl_kernel_new (program, "scale", &f->error);
  const OpclParameter *values = opcl_kernel_get_parameter (kernel, 0);
  g_assert_cmpstr (values->name, ==, "values");
  g_assert_cmpstr (values->type_name, ==, "float*");
  g_assert_cmpuint (values->address_space, ==, CL_KERNEL_ARG_ADDRESS_GLOBAL);
  withhold_argument_info = FALSE;
}

static void
test_binary_of_the_last_device_runs_there (Fixture *f)
{
  GPtrArray *devices = opcl_platform_get_devices (f->platform, NULL);
  OpclDevice *last = devices->pdata[devices->len - 1];
  g_autoptr (GBytes) source = fixture_read ("scale.cl");
  g_autoptr (OpclProgram) program =
      opcl_program_new_from_source (f->context, g_bytes_get_data (source, NULL), -1, &f->error);

  assert_fails (f, opcl_program_dup_binary (program, last, &f->error), CL_INVALID_PROGRAM_EXECUTABLE);
  assert_ok (f, opcl_program_build (program, last, "-DUNUSED -cl-mad-enable", &f->error));

  g_autoptr (GBytes) binary = opcl_program_dup_binary (program, NULL, &f->error);
  assert_ok (f, binary);
  g_autoptr (OpclProgram) loaded = opcl_program_new_from_binary (f->context, last, binary, &f->error);
  assert_scales (f, loaded, 2);
  g_assert_cmpstr (opcl_program_get_options (loaded), ==, "-DUNUSED -cl-mad-enable");

  GBytes *raw = opcl_program_dup_driver_binary (program, NULL, &f->error);
  assert_ok (f, raw);
  if (g_str_equal (opcl_platform_get_name (f->platform), "Oclgrind"))
    g_assert_cmpmem (g_bytes_get_data (raw, NULL), 4, "BC\xc0\xde", 4);
  assert_refused (f, raw, "*not a binary that OPCL saved*");
}

static void
write_binary_to_stdout (Fixture *f)
{
  gsize size;
  gconstpointer data = g_bytes_get_data (get_binary (f), &size);
  g_autofree char *text = g_base64_encode (data, size);

  g_print ("binary %s\n", text);
}

static void
test_pocl_binary_is_refused_by_other_drivers (Fixture *f)
{
  g_auto (GStrv) environment = g_environ_setenv (
      g_get_environ (), "OCL_ICD_VENDORS", g_test_get_filename (G_TEST_DIST, "opcl", "vendors", "pocl", NULL), TRUE);
  g_autofree char *output = NULL;
  gsize size;

  assert_ok (f, g_spawn_sync (NULL, (char *[]){ (char *) own_path, "write", NULL }, environment, 0, NULL, NULL, &output,
                              NULL, NULL, &f->error));
  char *line = strstr (output, "\nbinary ");
  g_assert_nonnull (line);
  guchar *data = g_base64_decode (g_strdelimit (line + strlen ("\nbinary "), "\n", '\0'), &size);
  assert_refused (f, g_bytes_new_take (data, size), "*made for*(Portable Computing Language)*cannot run on*");
}

static void
test_other_device_or_driver_version_is_refused (Fixture *f)
{
  const char *platform = opcl_platform_get_name (f->platform);

  assert_refused (f, forge (platform, "Abacus", "1"), "*made for \"Abacus\"*");
  assert_refused (f, forge (platform, opcl_device_get_name (f->device), "0.0.7"), "*driver version 0.0.7*");
}

static void
test_cut_or_changed_binary_is_refused (Fixture *f)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  GBytes *binary = get_binary (f);
  int size = (int) g_bytes_get_size (binary);

  for (int i = 0; i < 2 * HEAD_SIZE; i++)
    {
      int at = i < HEAD_SIZE ? i : i == HEAD_SIZE ? size - 1 : g_rand_int_range (random, HEAD_SIZE, size);
      assert_refused (f, g_bytes_new_from_bytes (binary, 0, at), "*cut short*");

      guint8 *changed = g_memdup2 (g_bytes_get_data (binary, NULL), size);
      changed[at] ^= 1 << g_rand_int_range (random, 0, 8);
      assert_refused (f, g_bytes_new_take (changed, size),
                      at < 8    ? "*not a binary*"
                      : at < 16 ? "*has format*"
                      : at < 24 ? "The binary is *"
                                : "*damaged*");
    }
}

static void
test_any_body_is_read_whole_or_refused (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autoptr (GBytes) good = forge ("P", "D", "V");
  g_autoptr (OpclBinaryInfo) info = opcl_binary_info_new (good, NULL);

  g_assert_cmpint (info->kind, ==, OPCL_PROGRAM_LIBRARY);
  g_assert_cmpstr (info->driver_version, ==, "V");
  g_assert_cmpmem (g_bytes_get_data (info->code, NULL), g_bytes_get_size (info->code), "\7\10\11", 3);

  int size = (int) g_bytes_get_size (good) - HEAD_SIZE;
  guint accepted = 0, rounds = 3000;
  for (guint round = 0; round < rounds; round++)
    {
      g_autofree guint8 *body = g_memdup2 ((const guint8 *) g_bytes_get_data (good, NULL) + HEAD_SIZE, size);
      for (int n = g_rand_int_range (random, 1, 4); n > 0; n--)
        body[g_rand_int_range (random, 0, size)] = g_rand_int (random);

      g_autoptr (GBytes) binary = seal (body, round % 4 == 0 ? g_rand_int_range (random, 0, size) : size);
      g_autoptr (GError) error = NULL;
      g_autoptr (OpclBinaryInfo) read = opcl_binary_info_new (binary, &error);
      if (read == NULL)
        {
          g_assert_error (error, OPCL_ERROR, CL_INVALID_BINARY);
          continue;
        }
      accepted++;
      g_assert_cmpuint (read->kind, <=, OPCL_PROGRAM_LIBRARY);
      g_assert_true (g_utf8_validate (read->device, -1, NULL) && g_utf8_validate (read->options, -1, NULL));
      g_assert_cmpuint (g_bytes_get_size (read->code), >, 0);
    }
  g_assert_true (accepted > 0 && accepted < rounds);
}

int
main (int argc, char **argv)
{
  own_path = argv[0];
  g_test_init (&argc, &argv, NULL);
  if (g_strcmp0 (argv[1], "write") == 0)
    {
      fixture_add ("/binary/write", write_binary_to_stdout);
      return g_test_run ();
    }

  fixture_add ("/binary/runs-and-knows-parameters", test_loaded_binary_runs_and_knows_its_parameters);
  fixture_add ("/binary/of-last-device-runs-there", test_binary_of_the_last_device_runs_there);
  fixture_add ("/binary/other-device-or-version-is-refused", test_other_device_or_driver_version_is_refused);
  fixture_add ("/binary/cut-or-changed-is-refused", test_cut_or_changed_binary_is_refused);
  g_test_add_func ("/binary/any-body-is-read-or-refused", test_any_body_is_read_whole_or_refused);
  if (!g_str_has_suffix (g_getenv ("OCL_ICD_VENDORS"), "pocl"))
    fixture_add ("/binary/from-pocl-is-refused", test_pocl_binary_is_refused_by_other_drivers);
  return g_test_run ();
}
