#include "app/window/preferences.h"

#include <glib/gi18n.h>

#include "app/widgets/dialog-window.h"

/* The value is written as a GVariant. */
typedef struct
{
  const char *label, *value;
} Choice;

static const Choice styles[] = {
  { N_ ("As the System"), "'system'" },
  { N_ ("Light"), "'light'" },
  { N_ ("Dark"), "'dark'" },
  { NULL },
};
static const Choice indents[] = {
  { N_ ("As the File"), "0" }, { N_ ("2 Spaces"), "2" }, { N_ ("4 Spaces"), "4" },
  { N_ ("8 Spaces"), "8" },    { N_ ("A Tab"), "-1" },   { NULL },
};
static const Choice limits[] = {
  { N_ ("5 Seconds"), "5" },
  { N_ ("1 Minute"), "60" },
  { N_ ("10 Minutes"), "600" },
  { N_ ("No Limit"), "0" },
  { NULL },
};
static const Choice fonts[] = { { N_ ("As the System"), "''" }, { NULL } };

/* What a row offers: a value for each label. */
typedef struct
{
  GtkStringList *labels;
  GPtrArray *values;
} Offer;

static void
offer_add (Offer *self, const char *label, GVariant *value)
{
  gtk_string_list_append (self->labels, label);
  g_ptr_array_add (self->values, g_variant_take_ref (value));
}

static Offer
offer_new (const Choice *choices)
{
  Offer self = { gtk_string_list_new (NULL), g_ptr_array_new_with_free_func ((GDestroyNotify) g_variant_unref) };

  for (; choices->label; choices++)
    offer_add (&self, _ (choices->label), g_variant_parse (NULL, choices->value, NULL, NULL, NULL));
  return self;
}

static int
compare_families (const void *a, const void *b)
{
  return g_utf8_collate (pango_font_family_get_name (*(PangoFontFamily **) a),
                         pango_font_family_get_name (*(PangoFontFamily **) b));
}

static Offer
offer_fonts (GtkWidget *widget)
{
  Offer self = offer_new (fonts);
  g_autofree PangoFontFamily **families = NULL;
  int count;

  pango_context_list_families (gtk_widget_get_pango_context (widget), &families, &count);
  qsort (families, count, sizeof (gpointer), compare_families);
  for (int i = 0; i < count; i++)
    if (pango_font_family_is_monospace (families[i]))
      offer_add (&self, pango_font_family_get_name (families[i]),
                 g_variant_new_string (pango_font_family_get_name (families[i])));
  return self;
}

static gboolean
read_choice (GValue *selected, GVariant *value, gpointer values)
{
  guint position = 0;

  g_ptr_array_find_with_equal_func (values, value, g_variant_equal, &position);
  g_value_set_uint (selected, position);
  return TRUE;
}

static GVariant *
write_choice (const GValue *selected, const GVariantType *type, gpointer data)
{
  GPtrArray *values = data;
  return g_value_get_uint (selected) < values->len ? g_variant_ref (values->pdata[g_value_get_uint (selected)]) : NULL;
}

/* Takes @offer. */
static void
add_row (GtkWidget *list, GSettings *settings, const char *key, const char *title, Offer offer)
{
  g_autoptr (GVariant) present = g_settings_get_value (settings, key);
  g_autofree char *text = g_variant_print (present, FALSE);

  /* It may have been set elsewhere. */
  if (!g_ptr_array_find_with_equal_func (offer.values, present, g_variant_equal, NULL))
    offer_add (&offer, text, g_variant_ref (present));

  GtkWidget *chooser = gtk_drop_down_new (G_LIST_MODEL (offer.labels), NULL);
  GtkWidget *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "activatable-widget", chooser, "focusable", FALSE, NULL);

  gtk_widget_set_valign (chooser, GTK_ALIGN_CENTER);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (chooser), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (chooser), GTK_ACCESSIBLE_PROPERTY_LABEL, title, -1);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), chooser);
  g_settings_bind_with_mapping (settings, key, chooser, "selected", G_SETTINGS_BIND_DEFAULT, read_choice, write_choice,
                                offer.values, (GDestroyNotify) g_ptr_array_unref);
  gtk_list_box_append (GTK_LIST_BOX (list), row);
}

void
preferences_present (GtkWindow *parent, GSettings *settings)
{
  g_type_ensure (STUDIO_TYPE_DIALOG_WINDOW);
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/org/opcl/Studio/window/preferences.ui");
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  GtkWidget *list = GTK_WIDGET (gtk_builder_get_object (builder, "list"));

  add_row (list, settings, "style", _ ("Colours"), offer_new (styles));
  add_row (list, settings, "font", _ ("Font"), offer_fonts (list));
  add_row (list, settings, "indent", _ ("Indent"), offer_new (indents));
  add_row (list, settings, "time-limit", _ ("Time Limit"), offer_new (limits));
  gtk_window_set_transient_for (window, parent);
  gtk_window_present (window);
}
