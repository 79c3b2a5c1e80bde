#include "worker/simulator.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fault.h"
#include "protocol/worker-calls.h"
#include "worker/cleanup-parent.h"
#include "worker/guarded-buffer.h"
#include "worker/simulator-log.h"

/* Race detection keeps 48 bytes for each byte of a buffer; the rest is the data and its other copies. */
#define BYTES_PER_CHECKED_BYTE 54

/* More than real devices have, so that what runs on one can be checked. */
#define CHECKED_LOCAL_MEMORY "4194304"
#define CHECKED_GROUP_SIZE "8192"

/* In a flood, reading in batches saves a wake-up for each message. */
#define PIPE_SIZE (1 << 20)
#define BATCH_MICROSECONDS 2000

/* Nothing marks the end of a message, but each is written at once. */
#define SILENCE_MILLISECONDS 100

/* The start of Oclgrind's cl_mem. Its log speaks in addresses, and no call tells that of a buffer. */
typedef struct
{
  gpointer dispatch, context, parent;
  gsize address;
} SimulatedMemory;

static int source = -1;
static SimulatorLog *heard;
static GArray *addresses;
G_LOCK_DEFINE_STATIC (heard);

static void
drain (void)
{
  char block[65536];
  gssize length;
  for (gsize total = 0; total <= PIPE_SIZE && (length = read (source, block, sizeof block)) > 0; total += length)
    simulator_log_feed (heard, block, length);
}

static gpointer
keep_listening (gpointer unused)
{
  for (int patience = -1;;)
    {
      gboolean is_silent = poll (&(struct pollfd){ source, POLLIN }, 1, patience) == 0;
      patience = is_silent ? -1 : SILENCE_MILLISECONDS;
      G_LOCK (heard);
      if (is_silent)
        simulator_log_end_message (heard);
      else
        drain ();
      G_UNLOCK (heard);
      g_usleep (BATCH_MICROSECONDS);
    }
  return NULL;
}

static guint64
measure_memory (void)
{
  guint64 size = (guint64) sysconf (_SC_PHYS_PAGES) * sysconf (_SC_PAGESIZE), limit;
  g_autofree char *text = NULL;
  if (g_file_get_contents ("/sys/fs/cgroup/memory.max", &text, NULL, NULL)
      && g_ascii_string_to_unsigned (g_strstrip (text), 10, 1, size, &limit, NULL))
    return limit;
  return size;
}

/* A check may take half of the machine's memory. */
static void
offer_memory (void)
{
  guint64 mebibytes = CLAMP (measure_memory () / 2 / BYTES_PER_CHECKED_BYTE >> 20, 1, 2047);
  g_autofree char *size = g_strdup_printf ("%" G_GUINT64_FORMAT, mebibytes << 20);
  g_setenv ("OCLGRIND_GLOBAL_MEM_SIZE", size, FALSE);
  g_setenv ("OCLGRIND_CONSTANT_MEM_SIZE", size, FALSE);
  g_setenv ("OCLGRIND_LOCAL_MEM_SIZE", CHECKED_LOCAL_MEMORY, FALSE);
  g_setenv ("OCLGRIND_MAX_WGSIZE", CHECKED_GROUP_SIZE, FALSE);
}

gboolean
simulator_set_up (GError **error)
{
  /* Open for writing too, it never reads as ended. */
  g_autofree char *path = private_folder_get_path ("simulator.log");
  if (mkfifo (path, 0600) != 0 || (source = open (path, O_RDWR | O_NONBLOCK | O_CLOEXEC)) < 0)
    return refuse (error, _ ("Cannot make the pipe %s: %s."), path, g_strerror (errno));
  fcntl (source, F_SETPIPE_SZ, PIPE_SIZE);

  g_setenv ("OCLGRIND_LOG", path, TRUE);
  g_setenv ("OCLGRIND_MAX_ERRORS", "2147483647", TRUE);
  g_setenv ("OCLGRIND_QUICK", "0", TRUE);
  g_unsetenv ("OCLGRIND_INTERACTIVE");
  if (g_strcmp0 (g_getenv ("OCLGRIND_DATA_RACES"), "1") == 0)
    offer_memory ();

  heard = simulator_log_new ();
  addresses = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_thread_unref (g_thread_new ("simulator-log", keep_listening, NULL));
  return TRUE;
}

gboolean
simulator_is_set_up (void)
{
  return source >= 0;
}

void
simulator_begin_run (GPtrArray *buffers, gboolean partial)
{
  /* Oclgrind reads it at each launch. */
  g_setenv ("OCLGRIND_QUICK", partial ? "1" : "0", TRUE);

  G_LOCK (heard);
  for (guint i = 0; i < buffers->len; i++)
    {
      const SimulatedMemory *memory =
          (gconstpointer) opcl_mem_object_get_handle (guarded_buffer_get_object (buffers->pdata[i]));
      g_array_append_vals (addresses, &(guint64){ memory->address }, 1);
    }
  G_UNLOCK (heard);
}

static GVariant *
describe_heard (void)
{
  GVariantDict account = G_VARIANT_DICT_INIT (NULL);
  g_variant_dict_insert_value (&account, "reports", simulator_log_list_reports (heard));
  g_variant_dict_insert (&account, "cut", "b", simulator_log_is_cut (heard));
  g_variant_dict_insert_value (
      &account, "addresses",
      g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, addresses->data, addresses->len, sizeof (guint64)));
  return g_variant_ref_sink (g_variant_dict_end (&account));
}

GVariant *
simulator_end_run (void)
{
  G_LOCK (heard);
  drain ();
  simulator_log_end_message (heard);
  GVariant *account = describe_heard ();
  simulator_log_free (heard);
  heard = simulator_log_new ();
  g_array_set_size (addresses, 0);
  G_UNLOCK (heard);
  return account;
}

gboolean
serve_peek (Channel *channel, EmptyMessage *request, SimulatorReply *reply, GError **error)
{
  G_LOCK (heard);
  reply->log = simulator_is_set_up () ? describe_heard () : NULL;
  G_UNLOCK (heard);
  return TRUE;
}
