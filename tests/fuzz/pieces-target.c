/* The bulk data that another machine sends. */

#include "targets.h"

#include "protocol/inbox.h"

#define EXPECTED_ID "1/out"
#define EXPECTED_SIZE (1UL << 20)

/* At each place, a piece's content is the low byte of its offset. */
static GVariant *
make_content (guint64 offset, gsize size)
{
  g_autofree guint8 *data = g_malloc (size + 1);
  for (gsize i = 0; i < size; i++)
    data[i] = (guint8) (offset + i);
  return g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, data, size, 1);
}

/* Each line is a piece: its id, total size and offset, and then a number of bytes, "h" or "zeros". */
gboolean
fuzz_pieces (GBytes *input, GError **error)
{
  g_auto (GStrv) text = input_split (input, 1);
  g_auto (GStrv) lines = g_strsplit_set (text[0], "\n", -1);
  g_autoptr (Inbox) inbox = inbox_new ();
  inbox_expect (inbox, EXPECTED_ID, EXPECTED_SIZE);
  inbox_expect (inbox, "2/late", EXPECTED_SIZE);
  inbox_stop_expecting (inbox, "2/");

  for (char **line = lines; *line; line++)
    {
      g_auto (GStrv) words = g_strsplit (*line, " ", 4);
      if (g_strv_length (words) < 4 || !g_utf8_validate (words[0], -1, NULL))
        continue;
      guint64 size = g_ascii_strtoull (words[1], NULL, 0), offset = g_ascii_strtoull (words[2], NULL, 0);
      GVariant *content = *words[3] == 'h'   ? g_variant_new_handle (0)
                          : *words[3] == 'z' ? g_variant_new_boolean (FALSE)
                                             : make_content (offset, (guint16) g_ascii_strtoull (words[3], NULL, 0));
      g_autoptr (GVariant) piece =
          g_variant_ref_sink (g_variant_new (INBOX_PIECE_TYPE, words[0], size, offset, content));
      inbox_receive (inbox, piece, NULL);
    }

  g_autoptr (GBytes) bytes = inbox_take (inbox, EXPECTED_ID, error);
  g_auto (GStrv) others = inbox_list (inbox);
  g_assert_null (others[0]);
  if (bytes == NULL)
    return FALSE;

  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  g_assert_cmpuint (size, <=, EXPECTED_SIZE);
  for (gsize i = 0; i < size; i += 251)
    g_assert_cmpuint (data[i], ==, size > 1 && data[1] != 0 ? (guint8) i : 0);
  return TRUE;
}
