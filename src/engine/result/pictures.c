#include "engine/result/pictures.h"

PictureRange
result_get_picture_range (const Result *self)
{
  for (guint i = 0; self->plan && i < self->plan->buffers->len; i++)
    {
      const PlanBuffer *buffer = &g_array_index (self->plan->buffers, PlanBuffer, i);
      if (buffer->input->is_from_picture || (buffer->expected && buffer->expected->is_from_picture))
        return PICTURE_CLAMPED;
    }
  return PICTURE_BY_TYPE;
}
