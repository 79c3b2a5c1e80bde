/* opcl-assist through its client. In a source, @ marks the place that is asked about. */

#include "base/fault.h"
#include "engine/assist/assistant.h"
#include "engine/devices/engine.h"

#define MAIN "/nowhere/main.cl"
#define HEADER "/nowhere/shapes.h"
#define OTHER "/nowhere/other.cl"
#define KERNEL(body) "#include \"shapes.h\"\nkernel void k (global Particle *p, float4 v) {\n" body "\n}"

static const char header[] = "#pragma once\n"
                             "typedef struct { char tag; float3 position; float mass; } Particle;\n"
                             "/* Doubles a number. */\n"
                             "float twice (float x) { return 2 * x; }\n"
                             "#define SQUARE(x) ((x) * (x))\n"
                             "typedef float2 pair;\n";

static Assistant *assistant;
static Device *pocl;
static TextPlace place;

static Sources *
collect (const char *marked, const char *settings)
{
  g_auto (GStrv) halves = g_strsplit (marked, "@", 2);
  g_auto (GStrv) lines = g_strsplit (halves[0], "\n", -1);
  place.line = g_strv_length (lines);
  place.column = g_utf8_strlen (lines[place.line - 1], -1) + 1;

  g_autofree char *text = g_strjoinv ("", halves);
  g_autoptr (GHashTable) unsaved =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_bytes_unref);
  const char *const files[][2] = { { MAIN, text },
                                   { HEADER, header },
                                   { OTHER, "kernel void other (int n) { n = m; }" } };
  for (guint i = 0; i < G_N_ELEMENTS (files); i++)
    g_hash_table_insert (unsaved, (char *) files[i][0], g_bytes_new (files[i][1], strlen (files[i][1])));

  g_autoptr (GError) error = NULL;
  g_autofree char *file = g_strconcat ("[experiment]\n", settings, "\n", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (file, strlen (file));
  g_autoptr (Experiment) experiment = experiment_parse (bytes, "/nowhere/main.opcl", &error);
  g_assert_no_error (error);
  Sources *sources = sources_collect (experiment, unsaved, FALSE, &error);
  g_assert_no_error (error);
  return sources;
}

static void
assert_matches (const char *text, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, text))
    {
      g_test_message ("\"%s\" does not match \"%s\"", text, pattern);
      g_test_fail ();
    }
}

static void
append_problems (GString *text, const GPtrArray *problems)
{
  for (guint i = 0; i < problems->len; i++)
    {
      const Problem *problem = problems->pdata[i];
      g_autofree char *line = diagnostic_to_string (problem->diagnostic);
      g_string_append_printf (text, "%s <%u-%u>", line, problem->span.start.column, problem->span.end.column);
      for (guint k = 0; k < problem->edits->len; k++)
        {
          const TextEdit *edit = &g_array_index (problem->edits, TextEdit, k);
          g_string_append_printf (text, " {%u-%u %s}", edit->span.start.column, edit->span.end.column, edit->text);
        }
      g_string_append_c (text, '\n');
      append_problems (text, problem->notes);
    }
}

static void
assert_problems (Device *device, const char *settings, const char *source, const char *pattern)
{
  g_autoptr (Sources) sources = collect (source, settings);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) problems = assistant_diagnose (assistant, sources, device, NULL, &error);
  g_assert_no_error (error);
  g_autoptr (GString) text = g_string_new (NULL);
  append_problems (text, problems);
  assert_matches (text->str, pattern);
}

static void
test_problems_have_places_notes_and_fixes (void)
{
  assert_problems (pocl, "", KERNEL ("/* éé */ p->mass = 1"),
                   "*main.cl:3:21: error: expected ';'* <21-21> {21-21 ;}\n");
  assert_problems (pocl, "", "\r\n/* \xe9 */ constant int a = b;\r\n", "*main.cl:2:26: error: *'b' <26-27>\n");
  assert_problems (pocl, "", KERNEL ("p->mas = 1;"), "*:3:4: error: *{4-7 mass}\n*shapes.h:2:51: note: *");
  assert_problems (pocl, "", KERNEL ("v.x = get_globl_id (0);"),
                   "*note: did you mean 'get_global_id'? <7-19> {7-19 get_global_id}\n");
  assert_problems (NULL, "", KERNEL ("v.x = 1 + v * p;"), "*:3:13: error: * <11-16>\n");
  assert_problems (pocl, "source=main.cl;other.cl", KERNEL (""), "*other.cl:1:33: error: *'m'*");
}

static void
test_language_of_oclgrind_is_older (gconstpointer engine)
{
  g_autoptr (Device) oclgrind = engine_find_device ((Engine *) engine, "oclgrind", NULL, NULL);
  g_assert_nonnull (oclgrind);
  assert_problems (oclgrind, "", "#if __OPENCL_C_VERSION__ != 120\n#error\n#endif", "");
}

static void
test_language_is_the_devices (void)
{
  const char *check =
      "#if __OPENCL_C_VERSION__ != WANTED || !defined cl_khr_fp64 || defined cl_khr_subgroups\n#error\n#endif";
  assert_problems (pocl, "options=-DWANTED=300", check, "");
  assert_problems (pocl, "options=-DWANTED=110 -cl-std=CL1.1 -cl-nv-verbose -fno-such-option", check, "");
  assert_problems (pocl, "", KERNEL ("half h = 1;"), "*error: *half*");
  assert_problems (pocl, "", KERNEL ("int *q = (global int *) p;"), "*error: *address space*");
  assert_problems (
      pocl, "",
      "#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable\n"
      "kernel void k (global long *n, global half *h, read_only image2d_t i) {\n"
      "atom_add (n, convert_long_sat_rte (vload_half (0, h) + read_imagef (i, (int2) 0).x + sqrt (2.0))); }",
      "");
}

/* The items read " name=detail;". */
static void
assert_completions (const char *source, const char *pattern, const char *absent)
{
  g_autoptr (Sources) sources = collect (source, "options=-DRADIUS=3");
  g_autoptr (GError) error = NULL;
  g_autoptr (Completions) completions = assistant_complete (assistant, sources, pocl, MAIN, place, NULL, &error);
  g_assert_no_error (error);

  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < completions->items->len; i++)
    {
      const Completion *item = &g_array_index (completions->items, Completion, i);
      g_string_append_printf (text, " %s=%s;", item->name, item->detail);
    }
  if (!g_pattern_match_simple (pattern, text->str) || strstr (text->str, absent))
    {
      g_test_message ("Wanted \"%s\" without \"%s\": %.600s", pattern, absent, text->str);
      g_test_fail ();
    }
}

static void
test_completion_fits_the_place (void)
{
  assert_completions (KERNEL ("int step = 1; /* é */ v.x = ge@"),
                      "* twice=float twice (float x); step=int;* RADIUS=;* get_global_id=*", " step=step");
  assert_completions (KERNEL ("@"), "* clamp=clamp (x, low, high);* local=;*", " work_group_reduce_add=");
  assert_completions (KERNEL ("p[0].@"), " mass=float; position=float3; tag=char;", " x=");
  assert_completions (KERNEL ("twice (p->ma@"), " mass=float;*", " x=");
  assert_completions (KERNEL ("twice (p->position.@"), " x=float; y=float; z=float; s0=*xyz=float3;*lo=float2;*",
                      " w=");
  assert_completions (KERNEL ("pair a; a.x@y"), " x=float; y=float;*", " z=");
  assert_completions (KERNEL ("convert_uchar16 ((int16) 0).@"), " s0=uchar;* sF=uchar; lo=uchar8;*", " x=");
  assert_completions (KERNEL ("// a comm@"), "", "=");
  assert_completions (KERNEL ("v.x = 1.@"), "", "=");
}

static void
assert_hover (const char *source, const char *pattern)
{
  g_autoptr (Sources) sources = collect (source, "options=-DRADIUS=3");
  g_autoptr (GError) error = NULL;
  g_autoptr (Hover) hover = assistant_hover (assistant, sources, pocl, MAIN, place, NULL, &error);
  g_assert_no_error (error);
  g_autofree char *text = g_strjoin ("|", hover->signature, hover->explanation, hover->layout, NULL);
  assert_matches (text, pattern);
}

static void
test_hover_explains (void)
{
  assert_hover (KERNEL ("v = cl@amp (v, 0.f, 1.f);"),
                "float4 clamp (float4 x, float low, float high)|x, held between*|");
  assert_hover (KERNEL ("barrier@ ("), "*barrier (*)|Waits for all*|");
  assert_hover (KERNEL ("v.x = @twice (1);"), "float twice (float x)|Doubles a number.|");
  assert_hover (KERNEL ("v.x = SQ@UARE (2);"), "#define SQUARE(x) ((x) * (x))||");
  assert_hover (KERNEL ("v.x = SQUARE (@v.y);"), "float4 v||");
  assert_hover (KERNEL ("v.x = @RADIUS;"), "#define RADIUS 3||");
  assert_hover ("kernel void @k (global int *a) {}", "kernel void k (global int *a)||");
  assert_hover (KERNEL ("re@turn;"), "||");
  assert_hover (KERNEL ("Part@icle q;"),
                "typedef struct*Particle||Size 48, alignment 16, padding 27*\n     1    15  (padding)\n"
                "    16    16  float3 position\n    32     4  float mass\n    36    12  (padding)");
}

static void
assert_definition (const char *source, const char *wanted)
{
  g_autoptr (Sources) sources = collect (source, "");
  g_autoptr (GError) error = NULL;
  g_autoptr (Definition) found = assistant_define (assistant, sources, pocl, MAIN, place, NULL, &error);
  g_assert_no_error (error);
  g_autofree char *text =
      found->path ? g_strdup_printf ("%s:%u:%u", found->path, found->place.line, found->place.column) : g_strdup ("");
  assert_matches (text, wanted);
}

static void
test_definition_leads_into_headers (void)
{
  assert_definition (KERNEL ("v.x = twice@ (1);"), HEADER ":4:7");
  assert_definition (KERNEL ("v.x = @SQUARE (1);"), HEADER ":5:9");
  assert_definition ("#include \"sha@pes.h\"", HEADER ":1:1");
  assert_definition ("/* é */ int f (void);\nint g (void) { return @f (); }", MAIN ":1:13");
  assert_definition (KERNEL ("v = sin (v); v = @sin (v);"), "");
}

static void
test_signatures_are_resolved (void)
{
  g_autoptr (Sources) sources =
      collect ("#include \"shapes.h\"\n#define ENTRY __kernel void\ntypedef T real;\n"
               "struct Pair { short n[2]; Particle p[2]; }; struct Huge { int a[1 << 20]; };\n"
               "ENTRY k (global const real *a, local pair b[], struct Pair c, write_only image2d_t d, sampler_t e,\n"
               "         constant struct Huge *f, global Particle *g) {}",
               "options=-DT=ulong2");
  g_autoptr (GError) error = NULL;
  g_autoptr (SignatureList) found = assistant_find_signatures (sources, pocl, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpuint (found->kernels.len, ==, 1);

  const ResolvedParameter *p = found->kernels.items[0].parameters.items;
  g_assert_cmpstr (p[0].type_name, ==, "ulong2*");
  g_assert_true (p[0].is_const && p[0].address == ADDRESS_GLOBAL && p[0].type == element_type_from_name ("ulong2"));
  g_assert_true (p[1].is_pointer && p[1].address == ADDRESS_LOCAL && p[1].type == element_type_from_name ("float2"));
  g_assert_cmpuint (p[2].type->size, ==, 112);
  g_assert_cmpuint (p[2].type->n_components, ==, 12);
  g_assert_cmpstr (p[2].type->components[10].name, ==, "p[1].position.z");
  g_assert_cmpuint (p[2].type->components[10].offset, ==, 16 + 48 + 16 + 8);
  g_assert_true (p[3].object == OBJECT_IMAGE && p[3].access == OBJECT_ACCESS_WRITE);
  g_assert_cmpstr (p[3].type_name, ==, "image2d_t");
  g_assert_cmpint (p[4].object, ==, OBJECT_SAMPLER);
  g_assert_true (p[5].type == NULL && p[5].address == ADDRESS_CONSTANT);
  assert_matches (p[5].obstacle, "struct Huge holds more than 4096 *");
  g_assert_cmpstr (p[6].type->name, ==, "Particle");
}

static void
on_diagnosed (GObject *source, GAsyncResult *result, gpointer outcome)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) problems = assistant_diagnose_finish (OPCL_ASSISTANT (source), result, &error);
  *(char *) outcome = problems ? 'a' : g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ? 'c' : '!';
}

static void
test_newest_request_wins (void)
{
  g_autoptr (Assistant) fresh = assistant_new ();
  g_autoptr (Sources) sources = collect (KERNEL (""), "");
  char outcomes[] = "????????";
  for (char *outcome = outcomes; *outcome; outcome++)
    assistant_diagnose_async (fresh, sources, pocl, NULL, on_diagnosed, outcome);
  while (strchr (outcomes, '?'))
    g_main_context_iteration (NULL, TRUE);
  assert_matches (outcomes, "*c*a");
}

static void
assert_failure (Assistant *asked, const char *source, int fault)
{
  g_autoptr (Sources) sources = collect (source, "");
  g_autoptr (GError) error = NULL;
  g_assert_null (assistant_diagnose (asked, sources, pocl, NULL, &error));
  g_assert_error (error, FAULT, fault);
}

static void
test_failing_helper_is_an_error_and_comes_back (void)
{
  const char *crash = "#pragma clang __debug parser_crash\n";
  assert_failure (assistant, crash, FAULT_CRASH);
  assert_problems (pocl, "", KERNEL (""), "");

  g_autoptr (Assistant) pausing = assistant_new ();
  assert_failure (pausing, crash, FAULT_CRASH);
  assert_failure (pausing, crash, FAULT_CRASH);
  assert_failure (pausing, KERNEL (""), FAULT_CRASH);
}

static void
test_missing_helper_is_an_error (void)
{
  if (g_test_subprocess ())
    {
      g_autoptr (Assistant) lacking = assistant_new ();
      g_setenv ("OPCL_HELPER_DIR", "/nowhere", TRUE);
      assert_failure (lacking, KERNEL (""), FAULT_REQUEST);
      return;
    }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_passed ();
  g_test_trap_assert_stderr ("");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/assist/problems-have-places-notes-and-fixes", test_problems_have_places_notes_and_fixes);
  g_test_add_func ("/assist/language-is-the-devices", test_language_is_the_devices);
  g_test_add_func ("/assist/completion-fits-the-place", test_completion_fits_the_place);
  g_test_add_func ("/assist/hover-explains", test_hover_explains);
  g_test_add_func ("/assist/definition-leads-into-headers", test_definition_leads_into_headers);
  g_test_add_func ("/assist/signatures-are-resolved", test_signatures_are_resolved);
  g_test_add_func ("/assist/newest-request-wins", test_newest_request_wins);
  g_test_add_func ("/assist/failing-helper-is-an-error-and-comes-back", test_failing_helper_is_an_error_and_comes_back);
  g_test_add_func ("/assist/missing-helper-is-an-error", test_missing_helper_is_an_error);
  if (g_test_subprocess ())
    return g_test_run ();

  g_autoptr (Engine) engine = engine_new ();
  g_autoptr (Device) cpu = pocl = engine_find_device (engine, "pocl", NULL, NULL);
  g_autoptr (Assistant) shared = assistant = assistant_new ();
  g_assert_nonnull (cpu);
  if (!g_getenv ("OPCL_TEST_WITHOUT_OCLGRIND"))
    g_test_add_data_func ("/assist/language-of-oclgrind-is-older", engine, test_language_of_oclgrind_is_older);
  int status = g_test_run ();
  engine_shut_down (engine);
  return status;
}
