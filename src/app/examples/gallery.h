/* Shows the examples with their thumbnails, and opens the one that is picked. */

#pragma once

#include "app/widgets/frame-queue.h"

/* The cards come over the next few frames. Their window has the action "win.example". */
void gallery_fill (GtkFlowBox *cards, FrameQueue *queue);
