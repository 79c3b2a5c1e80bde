#include "engine/result/counts.h"

Counts *
counts_new (Rewritten *rewritten)
{
  Counts *self = g_new (Counts, 1);

  *self = (Counts){ message_ref (rewritten), g_array_new (FALSE, FALSE, sizeof (SiteCount)),
                    g_array_new (FALSE, FALSE, sizeof (StepCount)) };
  return self;
}

void
counts_free (Counts *self)
{
  message_unref (self->rewritten);
  g_array_unref (self->sites);
  g_array_unref (self->steps);
  g_free (self);
}
