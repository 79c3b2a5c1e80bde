#include "app/run/live/steering.h"

#include <math.h>

#include "app/run/live/slider-params.h"
#include "engine/experiment/slider.h"

/* Of the picture's height: much less than a pixel. */
#define PRECISION 1e-4

static gboolean
read_slider (const Experiment *experiment, const char *name, Slider *slider, double *value)
{
  return slider_parse (experiment_get (experiment, slider_field (name)), slider, NULL)
         && slider_params_read (experiment, name, value);
}

static void
set_param (StudioExperimentDoc *doc, const char *name, const Slider *slider, double value, double precision)
{
  g_autofree char *text = slider_format_finely (slider, value, precision);
  studio_experiment_doc_set (doc, param_field (name), text, NULL);
}

gboolean
steering_apply (StudioExperimentDoc *doc, const Steering *steering)
{
  g_auto (GStrv) names = experiment_list_names (doc->experiment, GROUP_SLIDERS);
  gboolean zooms = steering->factor != 1, has_zoom = FALSE, has_place = FALSE;
  double before = 1, after = 1, value;
  Slider slider;

  for (char **name = names; *name && !has_zoom; name++)
    if (read_slider (doc->experiment, *name, &slider, &value) && slider.is_zoom && value > 0)
      {
        has_zoom = TRUE;
        before = after = value;
        if (zooms)
          set_param (doc, *name, &slider, value * steering->factor, value * PRECISION);
        slider_params_read (doc->experiment, *name, &after);
      }
  if (zooms && !has_zoom)
    return FALSE;

  /* The point under the pointer stays there. */
  double right = steering->right / before + steering->x * (1 / before - 1 / after);
  double down = steering->down / before + steering->y * (1 / before - 1 / after);

  for (char **name = names; *name; name++)
    if (read_slider (doc->experiment, *name, &slider, &value) && (slider.across != 0 || slider.down != 0))
      {
        has_place = TRUE;
        set_param (doc, *name, &slider, value + slider.across * right + slider.down * down,
                   hypot (slider.across, slider.down) / after * PRECISION);
      }
  return zooms || has_place;
}
