#include "engine/export/template.h"
#include "engine/report/json-value.h"

static void
test_sections_repeat_nest_and_take_their_lines (void)
{
  g_autoptr (json_object) data = json_tokener_parse ("{'n': 2, 'rows': [{'a': '<%n%>'}, {'a': 'y', 'n': 3}]}");
  g_autofree char *text =
      template_expand ("<%#rows%>\n<%a%>=<%n%><%#no%>!<%no%><%/no%>\n<%/rows%>\n<%^no%>end<%/no%>", data);
  g_assert_cmpstr (text, ==, "<%n%>=2\ny=3\nend");

  const char *broken[] = { "<%", "<%n", "<%#n%>", "<%/n%>", "<%#n%><%/rows%>", "<%missing%>" };
  for (gsize i = 0; i < G_N_ELEMENTS (broken); i++)
    g_assert_null (template_expand (broken[i], data));
}

/* The same random pieces are a value, which must read back from its literal, and a template, which must not crash. */
static void
test_any_text_stays_text (void)
{
  const char *pieces[] = { "<%", "%>", "<%#v%>", "<%/v%>", "<%^v%>", "v", "\"", "\\", "\n", "?", "1", " ", "é" };
  g_autoptr (GRand) random = g_rand_new_with_seed (8);
  for (guint round = 0; round < 5000; round++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      for (int n = g_rand_int_range (random, 0, 12); n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);

      g_autoptr (json_object) data = json_object_new_object ();
      json_set_text (data, "v", text->str);
      g_free (template_expand (text->str, data));

      g_autofree char *literal = template_expand ("<%\"v%>", data);
      g_assert_true (g_regex_match_simple ("^\"([^\"\\\\\n?]|\\\\.)*\"$", literal, 0, 0));
      g_autofree char *inside = g_strndup (literal + 1, strlen (literal) - 2);
      g_autofree char *read = g_strcompress (inside);
      g_assert_cmpstr (read, ==, text->str);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/template/sections-repeat-nest-and-take-their-lines",
                   test_sections_repeat_nest_and_take_their_lines);
  g_test_add_func ("/template/any-text-stays-text", test_any_text_stays_text);
  return g_test_run ();
}
