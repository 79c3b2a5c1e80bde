#include <math.h>

#include "protocol/worker-calls.h"

static gpointer
send_and_receive (const MessageType *type, gconstpointer message, GError **error)
{
  g_autoptr (GVariant) packed = g_variant_ref_sink (message_pack (type, message));
  return message_unpack (type, packed, TRUE, error);
}

static void
test_fields_arrive_as_they_were_sent (void)
{
  g_autoptr (RunRequest) sent = message_new (RunRequest);
  RunStep *step = LIST_ADD (sent->steps);
  *step = (RunStep){ g_strdup ("k\xff"), 2, .local = { 1, 2, G_MAXUINT64 }, .ranges_vary = 7 };
  LIST_ADD (step->arguments)->value = g_bytes_new ("a\0b", 3);
  LIST_ADD (step->arguments)->sampler.filter = 5;
  RunLoop *loop = LIST_ADD (sent->loops);
  LIST_SET (loop->swaps, ((guint[]){ 3, 4 }), 2);
  sent->timeout = 0.5;

  g_autoptr (RunRequest) got = send_and_receive (RunRequest_message_type (), sent, NULL);
  const RunStep *arrived = got->steps.items;
  g_assert_cmpstr (got->program, ==, "");
  g_assert_cmpuint (got->buffers.len, ==, 0);
  g_assert_cmpstr (arrived->kernel, ==, "k\ufffd");
  g_assert_cmpmem (arrived->local, sizeof arrived->local, step->local, sizeof step->local);
  g_assert_cmpint (arrived->ranges_vary, ==, TRUE);
  g_assert_true (g_bytes_equal (arrived->arguments.items[0].value, step->arguments.items[0].value));
  g_assert_cmpuint (arrived->arguments.items[1].sampler.filter, ==, 5);
  g_assert_cmpuint (got->loops.items[0].swaps.items[1], ==, 4);
  g_assert_cmpfloat (got->timeout, ==, 0.5);
}

static void
test_paths_stay_raw_and_empty_options_are_null (void)
{
  g_autoptr (DriverInfo) got = send_and_receive (DriverInfo_message_type (), &(DriverInfo){ .library = "\xff" }, NULL);
  g_assert_cmpstr (got->library, ==, "\xff");
  g_assert_null (got->failure);
}

static void
assert_refused (const MessageType *type, gconstpointer message, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (send_and_receive (type, message, &error));
  g_assert_nonnull (strstr (error->message, words));
}

static void
test_each_field_has_its_own_limit (void)
{
  DriverInfo drivers[65] = { 0 };
  g_autoptr (DriverList) most = send_and_receive (DriverList_message_type (), &(DriverList){ { drivers, 64 } }, NULL);
  g_assert_cmpuint (most->drivers.len, ==, 64);
  assert_refused (DriverList_message_type (), &(DriverList){ { drivers, 65 } }, "too long");

  g_autofree char *text = g_strnfill (1 << 20, 'x');
  assert_refused (TextReply_message_type (), &(TextReply){ text }, "1 MiB");
  assert_refused (RunReply_message_type (), &(RunReply){ .failure.waited = NAN }, "impossible");

  GVariantBuilder names = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_ARRAY);
  for (guint i = 0; i < 257; i++)
    g_variant_builder_add (&names, "(sas)", "", NULL);
  assert_refused (PlatformNames_message_type (), &(PlatformNames){ g_variant_builder_end (&names) }, "too long");
}

/* Any bytes are some value of a GVariant type. */
static void
test_any_reply_is_refused_or_survives_a_second_trip (void)
{
#define REPLY_ROW(name, Request, Reply, lane) Reply##_message_type (),
  const MessageType *types[] = { WORKER_CALLS (REPLY_ROW) };
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);
  for (guint i = 0; i < 2000; i++)
    {
      const MessageType *type = types[i % G_N_ELEMENTS (types)];
      g_autofree char *zeros = g_malloc0 (type->size);
      g_autoptr (GVariant) sample = g_variant_ref_sink (message_pack (type, zeros));
      gsize size = g_rand_int_range (chance, 1, 200);
      guint8 *data = g_malloc (size);
      for (gsize j = 0; j < size; j++)
        data[j] = g_rand_boolean (chance) ? 0 : g_rand_int_range (chance, 0, (gint32) size);
      g_autoptr (GVariant) raw = g_variant_new_from_data (g_variant_get_type (sample), data, size, FALSE, g_free, data);
      g_autoptr (GVariant) value = g_variant_get_normal_form (raw);
      g_variant_take_ref (raw);

      g_autoptr (GError) error = NULL;
      gpointer first = message_unpack (type, value, TRUE, &error);
      g_assert_true ((first == NULL) == (error != NULL));
      if (first)
        {
          gpointer second = send_and_receive (type, first, &error);
          g_assert_no_error (error);
          message_unref (second);
          message_unref (first);
        }
    }
}

static void
test_another_type_is_refused (void)
{
  g_autoptr (GVariant) value = g_variant_ref_sink (g_variant_new ("(u)", 1));
  g_assert_null (message_unpack (TextReply_message_type (), value, FALSE, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/message/fields-arrive-as-they-were-sent", test_fields_arrive_as_they_were_sent);
  g_test_add_func ("/message/paths-stay-raw-and-empty-options-are-null",
                   test_paths_stay_raw_and_empty_options_are_null);
  g_test_add_func ("/message/each-field-has-its-own-limit", test_each_field_has_its_own_limit);
  g_test_add_func ("/message/any-reply-is-refused-or-survives-a-second-trip",
                   test_any_reply_is_refused_or_survives_a_second_trip);
  g_test_add_func ("/message/another-type-is-refused", test_another_type_is_refused);
  return g_test_run ();
}
