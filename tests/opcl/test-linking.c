#include "fixture.h"

#include <string.h>

#define MAIN                                                                                                           \
  "#include \"times.h\"\n"                                                                                             \
  "kernel void scale (global float *values, float factor) { values[get_global_id (0)] *= times (factor) + EXTRA; }"
#define HELPER "float times (float x) { return x * BY; }"

static const OpclHeader headers[] = {
  { "times.h", "#include \"deep/extra.h\"\nfloat times (float x);\n" },
  { "deep/extra.h", "#define EXTRA 1\n" },
  { NULL },
};

static OpclProgram *
compile (Fixture *f, const char *source, const char *options, const OpclHeader *embedded)
{
  OpclProgram *program = opcl_program_new_from_source (f->context, source, -1, &f->error);

  assert_ok (f, opcl_program_compile (program, NULL, options, embedded, &f->error));
  g_assert_cmpint (opcl_program_get_kind (program), ==, OPCL_PROGRAM_OBJECT);
  return program;
}

static OpclProgram *
link_two (Fixture *f, OpclProgram *first, OpclProgram *second)
{
  return opcl_program_link ((OpclProgram *[]){ first, second }, 2, NULL, OPCL_PROGRAM_EXECUTABLE, NULL, NULL,
                            &f->error);
}

static OpclProgram *
save_and_load (Fixture *f, OpclProgram *program)
{
  g_autoptr (GBytes) binary = opcl_program_dup_binary (program, NULL, &f->error);
  assert_ok (f, binary);
  OpclProgram *loaded = opcl_program_new_from_binary (f->context, NULL, binary, &f->error);
  assert_ok (f, loaded);
  g_assert_cmpint (opcl_program_get_kind (loaded), ==, opcl_program_get_kind (program));
  return loaded;
}

static void
test_objects_and_libraries_link_and_run (Fixture *f)
{
  g_autoptr (OpclProgram) caller = compile (f, MAIN, NULL, headers);
  g_autoptr (OpclProgram) helper = compile (f, HELPER, "-DBY=3", NULL);
  g_autoptr (OpclProgram) linked = link_two (f, caller, helper);
  assert_scales (f, linked, 7);

  g_autoptr (OpclKernel) kernel = opcl_kernel_new (linked, "scale", &f->error);
  g_assert_cmpstr (opcl_kernel_get_parameter (kernel, 1)->name, ==, "factor");

  g_autoptr (OpclProgram) library = opcl_program_link (&helper, 1, NULL, OPCL_PROGRAM_LIBRARY, NULL, NULL, &f->error);
  assert_ok (f, library);
  g_autoptr (OpclProgram) with_library = link_two (f, caller, library);
  assert_scales (f, with_library, 7);

  g_autoptr (OpclProgram) loaded_object = save_and_load (f, caller);
  g_autoptr (OpclProgram) loaded_library = save_and_load (f, library);
  g_autoptr (OpclProgram) from_binaries = link_two (f, loaded_object, loaded_library);
  assert_scales (f, from_binaries, 7);

  g_autoptr (OpclProgram) loaded_executable = save_and_load (f, linked);
  assert_scales (f, loaded_executable, 7);

  assert_explains (f, opcl_kernel_new (library, "scale", &f->error), CL_INVALID_PROGRAM_EXECUTABLE, "*Link it*");
  assert_explains (f, link_two (f, caller, linked), CL_INVALID_OPERATION, "Input 1 *");
}

static void
test_failed_compilation_has_a_log_and_cannot_be_linked (Fixture *f)
{
  g_autoptr (OpclProgram) program = opcl_program_new_from_source (f->context, MAIN, -1, &f->error);
  assert_fails (f, opcl_program_compile (program, NULL, NULL, NULL, &f->error), CL_COMPILE_PROGRAM_FAILURE);

  g_autofree char *log = opcl_program_dup_log (program, NULL);
  g_assert_nonnull (strstr (log, "times.h"));
  assert_explains (f, link_two (f, program, program), CL_INVALID_OPERATION, "Input 0 *");
}

static void
test_failed_link_says_why (Fixture *f)
{
  g_autoptr (OpclProgram) caller = compile (f, MAIN, NULL, headers);
  g_autofree char *log = NULL;
  g_autoptr (OpclProgram) linked = opcl_program_link (&caller, 1, NULL, OPCL_PROGRAM_EXECUTABLE, NULL, &log, &f->error);

  /* Oclgrind looks for a function only when it is called. */
  if (g_str_equal (opcl_platform_get_name (f->platform), "Oclgrind"))
    assert_ok (f, linked);
  else
    assert_explains (f, linked, CL_LINK_PROGRAM_FAILURE, strstr (log, "times") ? "*" : "*defined in exactly one*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  fixture_add ("/linking/objects-and-libraries-run", test_objects_and_libraries_link_and_run);
  fixture_add ("/linking/failed-compilation", test_failed_compilation_has_a_log_and_cannot_be_linked);
  fixture_add ("/linking/failed-link-says-why", test_failed_link_says_why);
  return g_test_run ();
}
