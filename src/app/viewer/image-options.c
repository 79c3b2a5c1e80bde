#include "app/viewer/image-options.h"

#include <glib/gi18n.h>
#include <math.h>

struct _StudioImageOptions
{
  AdwBin parent_instance;

  GtkDropDown *components, *maps;
  GtkDropDown *ranges; /* in the order of PictureRange */
  GtkWidget *map_row;
  GtkEntry *low, *high;
  GtkLabel *hint;

  gboolean is_difference;
  ColorMap other_map;
};

G_DEFINE_FINAL_TYPE (StudioImageOptions, studio_image_options, ADW_TYPE_BIN)

static guint changed_signal;

GtkDropDown *
studio_image_options_get_chooser (StudioImageOptions *self)
{
  return self->components;
}

static void
on_style_changed (StudioImageOptions *self)
{
  g_signal_emit (self, changed_signal, 0);
}

void
studio_image_options_set_difference (StudioImageOptions *self, gboolean is_difference)
{
  ColorMap map = self->other_map;

  if (is_difference == self->is_difference)
    return;

  self->is_difference = is_difference;
  self->other_map = gtk_drop_down_get_selected (self->maps);
  gtk_drop_down_set_selected (self->maps, map);
}

/* An empty entry shows @bound, and leaves it as it is. FALSE for text that is not a finite number. */
static gboolean
read_bound (GtkEntry *entry, double *bound)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));
  char automatic[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (automatic, sizeof automatic, "%.7g", *bound);
  if (g_strcmp0 (gtk_entry_get_placeholder_text (entry), automatic) != 0)
    gtk_entry_set_placeholder_text (entry, automatic);
  return *text == '\0' || (scalar_parse (SCALAR_DOUBLE, text, bound, NULL) && isfinite (*bound));
}

void
studio_image_options_apply (StudioImageOptions *self, Picture *picture, PictureRange usual, double min, double max)
{
  picture->map = picture->n_channels > 1 ? COLOR_MAP_GREY : gtk_drop_down_get_selected (self->maps);
  gtk_widget_set_visible (self->map_row, picture->n_channels == 1);
  PictureRange range = gtk_drop_down_get_selected (self->ranges);
  picture_choose_range (picture,
                        range != PICTURE_BY_TYPE ? range
                        : self->is_difference    ? PICTURE_SCALED
                                                 : usual,
                        min, max);

  double low = picture->low, high = picture->high;
  gboolean low_read = read_bound (self->low, &low), high_read = read_bound (self->high, &high);
  const char *problem = !low_read || !high_read ? _ ("Type a finite number, such as 0.5 or -1e3.")
                        : !(low < high)         ? _ ("The range must start below its end.")
                                                : NULL;
  const char *hint = problem ? problem : _ ("An end that is left empty follows the range above.");

  if (!g_str_equal (gtk_label_get_text (self->hint), hint))
    gtk_label_set_text (self->hint, hint);
  (problem ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self->hint), "error");
  if (!problem)
    {
      picture->low = low;
      picture->high = high;
    }
}

static void
studio_image_options_class_init (StudioImageOptionsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  changed_signal =
      g_signal_new ("changed", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/viewer/image-options.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioImageOptions, components);
  gtk_widget_class_bind_template_child (widget_class, StudioImageOptions, maps);
  gtk_widget_class_bind_template_child (widget_class, StudioImageOptions, ranges);
  gtk_widget_class_bind_template_child (widget_class, StudioImageOptions, map_row);
  gtk_widget_class_bind_template_child (widget_class, StudioImageOptions, low);
  gtk_widget_class_bind_template_child (widget_class, StudioImageOptions, high);
  gtk_widget_class_bind_template_child (widget_class, StudioImageOptions, hint);
  gtk_widget_class_bind_template_callback (widget_class, on_style_changed);
}

static void
studio_image_options_init (StudioImageOptions *self)
{
  self->other_map = COLOR_MAP_DIVERGING;
  gtk_widget_init_template (GTK_WIDGET (self));
}
