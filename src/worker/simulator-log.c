/* A message is a heading and indented lines:
 *
 *   Read-write data race at local memory address 0x1000000000004
 *       Kernel: reverse
 *       First entity:  Global(1,0,0) Local(1,0,0) Group(0,0,0)
 *         store i32 %1, i32 addrspace(3)* %arrayidx, align 4, !dbg !31
 *       At line 5 (column 11) of input.cl:
 *         tile[i] = in[i];
 *       Second entity: …
 */

#include "worker/simulator-log.h"

#include <stdio.h>

#include "protocol/message.h"

#define MAX_LINE 1024
#define FATAL_HEADING "OCLGRIND FATAL ERROR"

typedef struct
{
  char file[MAX_LINE], instruction[MAX_LINE];
  guint line, column;
  gboolean has_work_item;
  guint64 work_item[3];
} Site;

typedef struct
{
  char heading[MAX_LINE], kernel[MAX_LINE], detail[MAX_LINE];
  Site sites[2];
  guint site; /* the one that is being read */
  guint64 count;
} Message;

struct SimulatorLog
{
  char line[MAX_LINE];
  gsize length;
  Message message; /* there is none while its heading is empty */

  GString *key;
  GHashTable *by_key;
  GPtrArray *reports; /* of Message */
  gboolean is_cut;
};

SimulatorLog *
simulator_log_new (void)
{
  SimulatorLog *self = g_new0 (SimulatorLog, 1);
  self->key = g_string_new (NULL);
  self->by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->reports = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
simulator_log_free (SimulatorLog *self)
{
  g_string_free (self->key, TRUE);
  g_hash_table_unref (self->by_key);
  g_ptr_array_unref (self->reports);
  g_free (self);
}

/* The heading without its addresses and indices, and the places. */
static void
make_key (const Message *message, GString *key)
{
  g_string_truncate (key, 0);
  gboolean in_number = FALSE;
  for (const char *at = message->heading; *at; at++)
    {
      in_number = g_ascii_isdigit (*at) || *at == '-' || (in_number && (g_ascii_isxdigit (*at) || *at == 'x'));
      if (!in_number)
        g_string_append_c (key, *at);
    }
  for (guint i = 0; i <= message->site; i++)
    g_string_append_printf (key, "\n%u:%u:%s", message->sites[i].line, message->sites[i].column,
                            message->sites[i].file);
}

static gboolean
comes_before (const Site *a, const Site *b)
{
  for (int i = 2; i >= 0; i--)
    if (a->work_item[i] != b->work_item[i])
      return a->work_item[i] < b->work_item[i];
  return FALSE;
}

void
simulator_log_end_message (SimulatorLog *self)
{
  Message *message = &self->message;
  if (message->heading[0] == '\0')
    return;

  make_key (message, self->key);
  Message *report = g_hash_table_lookup (self->by_key, self->key->str);
  message->count = report ? report->count + 1 : 1;

  /* Groups run side by side, so the lowest work-item is kept: it is the same in every run. */
  if (report && comes_before (&message->sites[0], &report->sites[0]))
    *report = *message;
  else if (report)
    report->count++;
  else if (self->reports->len < SIMULATOR_LOG_MAX_REPORTS)
    {
      report = g_memdup2 (message, sizeof *message);
      g_ptr_array_add (self->reports, report);
      g_hash_table_insert (self->by_key, g_strdup (self->key->str), report);
    }
  else
    self->is_cut = TRUE;
  memset (message, 0, sizeof *message);
}

static void
read_entity (Site *site, const char *text)
{
  const char *global = strstr (text, "Global(");
  char *at = global ? strchr (global, '(') : NULL;
  site->has_work_item = at != NULL;
  for (guint i = 0; at && *at && i < 3; i++)
    site->work_item[i] = g_ascii_strtoull (at + 1, &at, 10);
}

static void
read_place (Site *site, const char *text)
{
  const char *of = strstr (text, " of ");
  if (of == NULL || sscanf (text, "At line %9u (column %9u)", &site->line, &site->column) < 1)
    return;
  g_strlcpy (site->file, of + strlen (" of "), MAX_LINE);
  if (g_str_has_suffix (site->file, ":"))
    site->file[strlen (site->file) - 1] = '\0';
}

static void
read_field (Message *message, const char *text)
{
  if (g_str_has_prefix (text, "Second entity:") || g_str_has_prefix (text, "Previous work-items"))
    message->site = 1;
  Site *site = &message->sites[message->site];

  /* Of the two lines that are indented further, the second quotes the source, which could say anything. */
  if (*text == ' ')
    {
      if (site->instruction[0] == '\0' && site->line == 0)
        g_strlcpy (site->instruction, text + strspn (text, " "), MAX_LINE);
    }
  else if (g_str_has_prefix (text, "Kernel:"))
    g_strlcpy (message->kernel, text + strlen ("Kernel:") + strspn (text + strlen ("Kernel:"), " "), MAX_LINE);
  else if (g_str_has_prefix (text, "At line "))
    read_place (site, text);
  else if (g_str_has_prefix (text, "Only "))
    g_strlcpy (message->detail, text, MAX_LINE);
  else if (!site->has_work_item)
    read_entity (site, text);
}

static void
read_line (SimulatorLog *self, const char *line)
{
  Message *message = &self->message;
  if (*line == '\t' && message->heading[0])
    read_field (message, line + 1);
  else if (*line == '\t' || *line == '\0')
    return;
  else if (g_str_has_prefix (message->heading, FATAL_HEADING) && !message->detail[0] && !message->kernel[0])
    g_strlcpy (message->detail, line, MAX_LINE);
  else
    {
      simulator_log_end_message (self);
      g_strlcpy (message->heading, line, MAX_LINE);
    }
}

void
simulator_log_feed (SimulatorLog *self, const char *bytes, gsize length)
{
  for (const char *end = bytes + length; bytes < end;)
    {
      const char *newline = memchr (bytes, '\n', end - bytes);
      gsize kept = MIN ((gsize) ((newline ? newline : end) - bytes), MAX_LINE - 1 - self->length);
      memcpy (self->line + self->length, bytes, kept);
      self->length += kept;
      if (newline == NULL)
        return;

      self->line[self->length] = '\0';
      read_line (self, self->line);
      self->length = 0;
      bytes = newline + 1;
    }
}

static GVariant *
describe_site (const Site *site)
{
  return g_variant_new (
      "(^ayuu@at@s)", site->file, site->line, site->column,
      g_variant_new_fixed_array (G_VARIANT_TYPE_UINT64, site->work_item, site->has_work_item ? 3 : 0, sizeof (guint64)),
      variant_from_text (site->instruction));
}

GVariant *
simulator_log_list_reports (const SimulatorLog *self)
{
  GVariantBuilder reports = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(ssst(ayuuats)(ayuuats))"));
  for (guint i = 0; i < self->reports->len; i++)
    {
      const Message *report = self->reports->pdata[i];
      g_variant_builder_add (&reports, "(@s@s@st@(ayuuats)@(ayuuats))", variant_from_text (report->heading),
                             variant_from_text (report->kernel), variant_from_text (report->detail), report->count,
                             describe_site (&report->sites[0]), describe_site (&report->sites[1]));
    }
  return g_variant_builder_end (&reports);
}

gboolean
simulator_log_is_cut (const SimulatorLog *self)
{
  return self->is_cut;
}
