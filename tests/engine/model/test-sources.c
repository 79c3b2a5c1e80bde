#include <glib/gstdio.h>
#include <unistd.h>

#include "engine/experiment/text-file.h"
#include "fixture.h"

/* @expected lists the paths in the test's folder, each followed by a space. */
static void
assert_files (const Sources *sources, const char *expected)
{
  g_autoptr (GString) list = g_string_new (NULL);
  for (guint i = 0; i < sources->files->len; i++)
    g_string_append_printf (list, "%s ",
                            ((SourceFile *) sources->files->pdata[i])->path + strlen (fixture_path (".")) + 1);
  g_assert_cmpstr (list->str, ==, expected);
}

static void
test_finds_includes_as_the_preprocessor_does (void)
{
  static const struct
  {
    const char *text;
    gboolean includes;
  } cases[] = {
    { "\xef\xbb\xbf#include \"a.h\"", TRUE },
    { "x\r\n  #  include<a.h>\r\n", TRUE },
    { "x\r#include <a.h>\r", TRUE },
    { "/* c */ # /* c\n */ include /* c */ \"a.h\" // c", TRUE },
    { "#inc\\\r\nlude \\ \n\"a\\\n.h\"", TRUE },
    { "#error don't\n#include \"a.h\"", TRUE },
    { "char *s = \"\\\"/*\";\n#include \"a.h\"", TRUE },
    { "#if __has_include (<a.h>)\n#endif", TRUE },
    { "#if defined (__has_include)\n#ifdef __has_include\n#include \"a.h\"", TRUE },
    { "// #include \"a.h\"", FALSE },
    { "// \\\n#include \"a.h\"", FALSE },
    { "/*\n#include \"a.h\"\n*/", FALSE },
    { "x #include \"a.h\"", FALSE },
    { "#include\nint x;\n#include\n\"a.h\"", FALSE },
    { "", FALSE },
  };

  fixture_write ("a.h", "");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      fixture_write ("k.cl", cases[i].text);
      g_autoptr (Sources) sources = fixture_collect ("k.cl", NULL, NULL);
      assert_files (sources, cases[i].includes ? "k.cl a.h " : "k.cl ");
      g_assert_false (sources->incomplete);
    }
}

static void
test_searches_folders_in_order_and_watches_the_misses (void)
{
  g_autofree char *text = g_strdup_printf ("#include \"a.h\"\n#include \"../up.h\"\n#include <gone.h>\n#include \"%s\"",
                                           fixture_path ("far.h"));
  fixture_write ("src/k.cl", text);
  fixture_write ("src/my inc/a.h", "#include \"b.h\"\n#include <c.h>\n#include \"a.h\"\n#include \"k.cl\"");
  fixture_write ("src/a.h/a folder is passed over", "");
  const char *const others[] = { "src/my inc/b.h", "src/b.h", "src/my inc/c.h", "src/c.h", "up.h", "far.h" };
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    fixture_write (others[i], "");

  g_autoptr (Sources) sources = fixture_collect ("src/k.cl", "-I 'my inc'", NULL);
  assert_files (sources, "src/k.cl src/my inc/a.h up.h far.h src/my inc/b.h src/c.h ");
  g_assert_cmpstrv (sources->folders, ((const char *[]){ fixture_path ("src"), fixture_path ("src/my inc"), NULL }));
  g_assert_true (g_strv_contains ((const char *const *) sources->watched, fixture_path ("src/my inc/gone.h")));
  g_assert_true (g_pattern_match_simple ("-Iopcl-include-0 -Iopcl-include-1 -I. -D*", sources->driver_options));
  g_assert_true (sources_find_file (sources, "./opcl-include-0/../up.h") == sources->files->pdata[2]);
  g_assert_true (sources_find_file (sources, fixture_path ("far.h")) == sources->files->pdata[3]);
  g_assert_null (sources_find_file (sources, "/usr/share/pocl/include/_kernel.h"));
}

static void
test_parent_of_a_linked_folder_is_the_real_one (void)
{
  fixture_write ("real/src/k.cl", "#include \"../up.h\"");
  fixture_write ("real/up.h", "right");
  fixture_write ("up.h", "wrong!");
  g_assert_no_errno (symlink (fixture_path ("real/src"), fixture_path ("link")));

  g_autoptr (Sources) sources = fixture_collect ("link/k.cl", NULL, NULL);
  g_assert_cmpuint (g_bytes_get_size (((SourceFile *) sources->files->pdata[1])->text), ==, strlen ("right"));
}

static const char *
get_hash (const char *name, const char *options)
{
  g_autoptr (Sources) sources = fixture_collect (name, options, NULL);
  g_assert_nonnull (strstr (sources->driver_options, sources->hash));
  return g_intern_string (sources->hash);
}

static void
test_hash_follows_text_and_options_but_not_the_folder (void)
{
  fixture_write ("one/k.cl", "#include \"a.h\"");
  fixture_write ("two/deep/k.cl", "\xef\xbb\xbf#include \"a.h\"");
  const char *without_header = get_hash ("one/k.cl", NULL);
  fixture_write ("one/a.h", "1");
  fixture_write ("two/deep/a.h", "1");

  g_assert_cmpstr (get_hash ("one/k.cl", NULL), !=, without_header);
  g_assert_cmpstr (get_hash ("one/k.cl", "-I../inc -DX"), ==, get_hash ("two/deep/k.cl", "-I ../inc -D X"));
  g_assert_cmpstr (get_hash ("one/k.cl", "-DX=1"), !=, get_hash ("one/k.cl", "-DX=2"));
  fixture_write ("one/a.h", "2");
  g_assert_cmpstr (get_hash ("one/k.cl", NULL), !=, get_hash ("two/deep/k.cl", NULL));
}

static void
test_include_of_a_macro_is_never_cached (void)
{
  fixture_write ("k.cl", "#include HEADER");
  g_autoptr (Sources) sources = fixture_collect ("k.cl", NULL, NULL);

  g_assert_true (sources->incomplete);
  g_assert_nonnull (strstr (sources->driver_options, "-Iopcl-include-0 -Iopcl-real-0 "));
  g_assert_cmpstr (sources->hash, !=, get_hash ("k.cl", NULL));
}

static void
test_macro_names_the_headers_that_it_can_expand_to (void)
{
#define STR "#define S(...) #__VA_ARGS__\n#define STR(x) S(x)\n#define C(a, b) a ## b\n#define CAT(a, b) C(a, b)\n"
  static const char *const cases[][3] = {
    { "#define H \"a.h\"\n#define OTHER \"b.h\"\n#include H", NULL, "k.cl a.h " },
    { "#include H", "-DH=<dir/c2.h>", "k.cl dir/c2.h " },
    { "#if X\n#define H \"a.h\"\n#else\n#define H <b.h>\n#endif\n#include H", NULL, "k.cl a.h b.h " },
    { STR "#include STR(dir/c2.h)", NULL, "k.cl dir/c2.h " },
    { STR "#include STR(DIR/CAT(c, N).h)", "-DDIR=dir -DN=2", "k.cl dir/c2.h " },
    { STR "#include CAT(S, TR)(C(, a).h)", NULL, "k.cl a.h " },
    { STR "#if __has_include (STR (a.h)) && __has_include (\"b.h\")\n#endif", NULL, "k.cl b.h a.h " },
    { "#define H \"chain.h\"\n#include H\n#include NEXT", NULL, "k.cl chain.h b.h " },
    { "#define H \"wide.h\"\n#include H", NULL, "k.cl " },
    { "#define A B B\n#define B A A\n#define F(x) F(F(x)) x x\n#include A\n#include F(F(F(A)))", NULL, "k.cl " },
  };

  fixture_write ("a.h", "");
  fixture_write ("b.h", "");
  fixture_write ("dir/c2.h", "");
  fixture_write ("chain.h", "#define NEXT \"b.h\"");
  fixture_write ("wide.h", "\xff\xfe#");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      fixture_write ("k.cl", cases[i][0]);
      g_autoptr (Sources) sources = fixture_collect ("k.cl", cases[i][1], NULL);
      assert_files (sources, cases[i][2]);
    }
}

static void
test_path_pasted_onto_an_open_quote_stays_as_it_is (void)
{
  g_autoptr (GString) text =
      g_string_new ("#define OPEN \"\n#define PATH(start) JOIN(start)\n#define JOIN(start) start");
  for (const char *c = fixture_path ("a.h_"); *c; c++)
    g_string_append_printf (text, " ## %c", *c);
  g_string_append (text, "\n#include PATH(OPEN)");
  fixture_write ("a.h", "");
  fixture_write ("k.cl", text->str);

  g_autoptr (Sources) sources = fixture_collect ("k.cl", NULL, NULL);
  g_autoptr (GBytes) copy = sources_dup_unit (sources, 0);
  g_assert_cmpmem (g_bytes_get_data (copy, NULL), g_bytes_get_size (copy), text->str, text->len);
}

static void
test_any_macros_end_and_change_only_slashes (void)
{
  static const char *const pieces[] = { "\n#define A ",
                                        "\n#define F(x) ",
                                        "\n#define G(x,...) ",
                                        "\n#define ",
                                        "\n#include ",
                                        "\r\n#include A",
                                        "A",
                                        "F",
                                        "G",
                                        "x",
                                        "F(",
                                        "(",
                                        ")",
                                        ",",
                                        "#",
                                        "##",
                                        " ",
                                        "\\\r\n",
                                        "\"",
                                        "<",
                                        ">",
                                        "/",
                                        "\"/no/a.h\"",
                                        "__VA_ARGS__",
                                        NULL };
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (guint i = 0; i < 1000; i++)
    {
      g_autofree char *text = fixture_jumble (random, pieces, 40);
      fixture_write ("k.cl", text);
      g_autoptr (Sources) sources = fixture_collect ("k.cl", NULL, NULL);
      g_autoptr (GBytes) copy = sources_dup_unit (sources, 0);
      g_autofree char *restored = g_strndup (g_bytes_get_data (copy, NULL), g_bytes_get_size (copy));
      g_assert_cmpstr (g_strdelimit (restored, SOURCES_ROOT_MARK, '/'), ==, text);
    }
}

static void
test_unsaved_text_stands_in_and_unasked_options_are_harmless (void)
{
  g_autoptr (GHashTable) unsaved = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GBytes) text = g_bytes_new_static ("#include \"new.h\"", 16);
  g_autoptr (GBytes) empty = g_bytes_new (NULL, 0);
  g_autoptr (Experiment) experiment = experiment_new (fixture_path ("k.cl"));

  g_hash_table_insert (unsaved, (gpointer) fixture_path ("k.cl"), text);
  g_hash_table_insert (unsaved, (gpointer) fixture_path ("new.h"), empty);
  experiment_set (experiment, experiment_field (EXPERIMENT_OPTIONS), "-D A -o out -w -Xclang -cl-mad-enable -U B",
                  NULL);

  g_autoptr (Sources) sources = sources_collect (experiment, unsaved, TRUE, NULL);
  assert_files (sources, "k.cl new.h ");
  g_assert_cmpstrv (sources->options, ((const char *[]){ "-DA", "-w", "-cl-mad-enable", "-UB", NULL }));
  g_assert_true (sources->lacks_options);

  experiment_set (experiment, experiment_field (EXPERIMENT_OPTIONS), "-D A=1 -D A=2 -I.", NULL);
  g_autoptr (Sources) whole = sources_collect (experiment, unsaved, TRUE, NULL);
  g_assert_false (whole->lacks_options);
}

static void
test_define_reaches_the_driver_as_one_word_or_is_refused (void)
{
  static const char *const passed[][2] = {
    { "-D 'T=unsigned  int'", "-DT=unsigned/**/int -I*" },
    { "'-DF(a, b)=a / b -w'", "-DF(a,/**/b)=a/**//b/**/-w -I*" },
    { "'-DX=1 / *p'", "-DX=1/**//+*p -I*" },
    { "\"-DC='A'\"", "-DC=65 -I*" },
  };
  static const char *const refused[][2] = {
    { "'-DS=\"text\"'", "*quotes*#define*" }, { "'-w -g'", "*on its own*" },  { "'-DA B=1'", "*on its own*" },
    { "-DX='1", "*inside a quote*" },         { "-I", "*-I needs a value*" }, { "-D=1", "*names no macro*" },
  };
  GError *error = NULL;

  fixture_write ("k.cl", "");
  for (guint i = 0; i < G_N_ELEMENTS (passed); i++)
    {
      g_autoptr (Sources) sources = fixture_collect ("k.cl", passed[i][0], NULL);
      g_assert_true (g_pattern_match_simple (passed[i][1], sources->driver_options));
    }
  for (guint i = 0; i < G_N_ELEMENTS (refused); i++)
    {
      g_assert_null (fixture_collect ("k.cl", refused[i][0], &error));
      assert_refused (&error, refused[i][1]);
    }
}

static void
test_refuses_what_is_not_text_by_name (void)
{
  static const char *const cases[][2] = {
    { "gone.cl", "*/gone.cl does not exist*" }, { "folder", "*/folder is a folder*" },
    { "pipe.h", "*/pipe.h is a pipe*" },        { "folder/k.cl", "*/pipe.h is a pipe*" },
    { "wide.cl", "*/wide.cl *UTF-16*" },        { "binary.cl", "*/binary.cl is binary*" },
    { "huge.cl", "*/huge.cl *32 MiB*" },
  };
  GError *error = NULL;

  fixture_write ("folder/k.cl", "#include \"../pipe.h\"");
  fixture_write ("wide.cl", "\xff\xfe#");
  fixture_write ("binary.cl", "ELF");
  fixture_write ("huge.cl", "");
  g_assert_no_errno (truncate (fixture_path ("binary.cl"), 10));
  g_assert_no_errno (truncate (fixture_path ("huge.cl"), TEXT_FILE_MAX_SIZE + 1));
  g_assert_no_errno (mkfifo (fixture_path ("pipe.h"), 0600));

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_assert_null (fixture_collect (cases[i][0], NULL, &error));
      assert_refused (&error, cases[i][1]);
    }
}

static void
test_any_text_reaches_the_driver_unchanged (void)
{
  static const char *const pieces[] = {
    "#", "include", "__has_include", "(",  "\"", "<", ">", "a.h", "/*", "*/", "//", "\\", "\n", "\r",
    " ", "'",       "\xe9",          "..", NULL
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint i = 0; i < 1000; i++)
    {
      g_autofree char *text = fixture_jumble (random, pieces, 20);
      fixture_write ("k.cl", text);
      g_autoptr (Sources) sources = fixture_collect ("k.cl", NULL, NULL);
      GBytes *read = ((SourceFile *) sources->files->pdata[0])->text;
      g_assert_cmpmem (g_bytes_get_data (read, NULL), g_bytes_get_size (read), text, strlen (text));
    }
}

static void
test_hash_is_new_where_an_option_reads_a_file (void)
{
  fixture_write ("k.cl", "");
  g_autoptr (Sources) first = fixture_collect ("k.cl", "-include /some/header.h", NULL);
  g_autoptr (Sources) second = fixture_collect ("k.cl", "-include /some/header.h", NULL);
  g_assert_cmpstr (first->hash, !=, second->hash);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sources/finds-includes-as-the-preprocessor-does", test_finds_includes_as_the_preprocessor_does);
  g_test_add_func ("/sources/searches-folders-in-order-and-watches-the-misses",
                   test_searches_folders_in_order_and_watches_the_misses);
  g_test_add_func ("/sources/parent-of-a-linked-folder-is-the-real-one",
                   test_parent_of_a_linked_folder_is_the_real_one);
  g_test_add_func ("/sources/hash-follows-text-and-options-but-not-the-folder",
                   test_hash_follows_text_and_options_but_not_the_folder);
  g_test_add_func ("/sources/include-of-a-macro-is-never-cached", test_include_of_a_macro_is_never_cached);
  g_test_add_func ("/sources/macro-names-the-headers-that-it-can-expand-to",
                   test_macro_names_the_headers_that_it_can_expand_to);
  g_test_add_func ("/sources/path-pasted-onto-an-open-quote-stays-as-it-is",
                   test_path_pasted_onto_an_open_quote_stays_as_it_is);
  g_test_add_func ("/sources/any-macros-end-and-change-only-slashes", test_any_macros_end_and_change_only_slashes);
  g_test_add_func ("/sources/unsaved-text-stands-in-and-unasked-options-are-harmless",
                   test_unsaved_text_stands_in_and_unasked_options_are_harmless);
  g_test_add_func ("/sources/define-reaches-the-driver-as-one-word-or-is-refused",
                   test_define_reaches_the_driver_as_one_word_or_is_refused);
  g_test_add_func ("/sources/refuses-what-is-not-text-by-name", test_refuses_what_is_not_text_by_name);
  g_test_add_func ("/sources/any-text-reaches-the-driver-unchanged", test_any_text_reaches_the_driver_unchanged);
  g_test_add_func ("/sources/hash-is-new-where-an-option-reads-a-file", test_hash_is_new_where_an_option_reads_a_file);
  return fixture_run ();
}
