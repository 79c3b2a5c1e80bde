#include "cli/verdict-text.h"

#include <glib/gi18n.h>
#include <stdint.h>

#include "base/fault.h"
#include "cli/terminal.h"

#define SHOWN_ECHOES 3

static void
print_place (const Place *place)
{
  if (place->column > 0)
    terminal_print (stdout, STYLE_STRONG, "%s:%u:%u: ", place->file, place->line, place->column);
  else if (place->file)
    terminal_print (stdout, STYLE_STRONG, "%s:%u: ", place->file, place->line);
}

/* Takes @sentence, which may be NULL. */
static void
print_detail (char *sentence)
{
  g_autofree char *owned = sentence;
  if (sentence)
    terminal_line (stdout, STYLE_PLAIN, "  %s", sentence);
}

static void
print_echoes (const GArray *echoes)
{
  guint hidden = echoes->len - MIN (echoes->len, SHOWN_ECHOES);

  terminal_line (stdout, STYLE_DIM, "  %s", _ ("It also leads to:"));
  for (guint i = 0; i < echoes->len - hidden; i++)
    {
      const Finding *echo = &g_array_index (echoes, Finding, i);
      g_autofree char *text = g_strdup_printf ("%s: %s", finding_kind_get_name (echo->kind), echo->message);
      g_autofree char *line = place_describe (&echo->place, text);
      terminal_line (stdout, STYLE_DIM, "    %s", line);
    }
  if (hidden > 0)
    terminal_line (stdout, STYLE_DIM, ngettext ("    --json lists %u more.", "    --json lists %u more.", hidden),
                   hidden);
}

static void
print_finding (const Plan *plan, const Finding *finding)
{
  print_place (&finding->place);
  terminal_print (stdout, STYLE_ERROR, "%s: ", finding_kind_get_name (finding->kind));
  terminal_line (stdout, STYLE_PLAIN, "%s", finding->message);
  if (finding->other.file
      && (finding->other.line != finding->place.line || g_strcmp0 (finding->other.path, finding->place.path) != 0))
    {
      print_place (&finding->other);
      terminal_line (stdout, STYLE_PLAIN, "%s", _ ("note: this is the other place."));
    }
  print_detail (finding_describe_launch (finding, plan));
  print_detail (finding_describe_position (finding));
  if (finding->count > 1)
    terminal_line (stdout, STYLE_DIM, ngettext ("  Seen %ju time.", "  Seen %ju times.", finding->count),
                   (uintmax_t) finding->count);
  if (finding->explanation)
    terminal_line (stdout, STYLE_DIM, "  %s", finding->explanation);
  if (finding->cure)
    terminal_line (stdout, STYLE_PLAIN, "  %s", finding->cure);
  if (finding->echoes && finding->echoes->len > 0)
    print_echoes (finding->echoes);
}

static void
print_unchecked (const Result *result)
{
  for (guint i = 0; i < result->unchecked->len; i++)
    {
      const Unchecked *unchecked = &g_array_index (result->unchecked, Unchecked, i);
      g_autofree char *line = place_describe (&unchecked->place, unchecked->reason);
      terminal_line (stderr, STYLE_WARNING, result->goal == GOAL_RUN ? _ ("Bounds unchecked: %s") : _ ("Unchecked: %s"),
                     line);
    }
}

/* The result's own error repeats its first finding. */
static GError *
shorten_error (const Result *result)
{
  guint count = result->findings->len;
  if (count == 0 || !g_error_matches (result->error, FAULT, FAULT_KERNEL))
    return g_error_copy (result->error);

  g_autofree char *suspects = result_describe_suspects (result);
  if (suspects)
    return g_error_new (FAULT, FAULT_KERNEL,
                        ngettext ("The run has %u finding. What was guessed may be the cause.",
                                  "The run has %u findings. What was guessed may be the cause.", count),
                        count);
  return g_error_new (FAULT, FAULT_KERNEL, ngettext ("The run has %u finding.", "The run has %u findings.", count),
                      count);
}

void
verdict_text_print (const Result *result, GError **error)
{
  if (*error == NULL && result->error)
    *error = shorten_error (result);

  for (guint i = 0; i < result->findings->len; i++)
    print_finding (result->plan, &g_array_index (result->findings, Finding, i));
  for (guint i = 0; i < result->notes->len; i++)
    terminal_line (stderr, STYLE_WARNING, "%s", (const char *) result->notes->pdata[i]);
  print_unchecked (result);
  if (result->bounds == BOUNDS_CLEAN)
    terminal_line (stderr, STYLE_DIM, "%s", _ ("Bounds checked: every access is inside its array."));
}
