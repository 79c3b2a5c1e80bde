#include "app/charts/colors.h"

static const guint32 series_colors[] = {
  0x3584e4, 0xe66100, 0x26a269, 0xa65cc4, 0xe01b24, 0xc89b00, 0x2190a4, 0x8b8a8f,
  0x7fb0ee, 0xffa348, 0x7cc142, 0x7a6ff0, 0xf07f9c, 0xa87850, 0x4fc0ad, 0x667f99,
};

/* Evenly spaced. Viridis and Inferno are by Stéfan van der Walt and Nathaniel Smith, who released them under CC0. */
static const struct
{
  guint n_stops;
  guint32 stops[9];
} maps[] = {
  [COLOR_MAP_GREY] = { 2, { 0x000000, 0xffffff } },
  [COLOR_MAP_VIRIDIS] = { 9,
                          { 0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30,
                            0xfde725 } },
  [COLOR_MAP_INFERNO] = { 9,
                          { 0x000004, 0x210c4a, 0x57106e, 0x8a226a, 0xbc3754, 0xe45a31, 0xf98e09, 0xf9cb35,
                            0xfcffa4 } },
  [COLOR_MAP_DIVERGING] = { 5, { 0x1a4f9c, 0x6ba5dc, 0xf6f6f6, 0xee8866, 0xa51d2d } },
};

GdkRGBA
color_from_rgb (guint32 rgb)
{
  return (GdkRGBA){ (rgb >> 16) / 255.0f, (rgb >> 8 & 255) / 255.0f, (rgb & 255) / 255.0f, 1 };
}

GdkRGBA
color_of_series (guint series)
{
  return color_from_rgb (series_colors[series % G_N_ELEMENTS (series_colors)]);
}

GdkRGBA
color_map_get (ColorMap map, double share)
{
  double place = CLAMP (share, 0, 1) * (maps[map].n_stops - 1);
  guint stop = MIN ((guint) place, maps[map].n_stops - 2);
  GdkRGBA a = color_from_rgb (maps[map].stops[stop]), b = color_from_rgb (maps[map].stops[stop + 1]);
  float t = place - stop;

  return (GdkRGBA){ a.red + (b.red - a.red) * t, a.green + (b.green - a.green) * t, a.blue + (b.blue - a.blue) * t, 1 };
}
