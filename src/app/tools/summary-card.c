#include "app/tools/summary-card.h"

#include "app/widgets/labels.h"
#include "engine/report/summary.h"

#define N_COLUMNS 4

static GtkWidget *
make_label (const char *text, const char *css_class)
{
  GtkWidget *label = label_new_wrapped (text, css_class);

  /* Without a least width, GTK finds one by breaking the text at every character, which is slow. */
  gtk_label_set_width_chars (GTK_LABEL (label), 4);
  gtk_label_set_max_width_chars (GTK_LABEL (label), 20);
  return label;
}

static GtkWidget *
make_pair (const SummaryLine *line, const char *label_class, const char *text_class)
{
  GtkWidget *pair = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  gtk_box_append (GTK_BOX (pair), make_label (line->label, label_class));
  gtk_box_append (GTK_BOX (pair), make_label (line->text, text_class));
  return pair;
}

static GtkWidget *
make_fact (const SummaryLine *line)
{
  GtkWidget *tile = make_pair (line, "dim-label", "heading");

  gtk_widget_add_css_class (tile, "card");
  gtk_widget_add_css_class (tile, "tile");
  return tile;
}

static GtkWidget *
make_feature (const SummaryLine *line)
{
  gboolean has = line->kind == SUMMARY_YES;
  GtkWidget *feature = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10);

  gtk_box_append (GTK_BOX (feature),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", has ? "object-select-symbolic" : "window-close-symbolic",
                                "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (GTK_BOX (feature), make_pair (line, "caption-heading", "caption"));
  gtk_widget_add_css_class (feature, "feature");
  gtk_widget_add_css_class (feature, has ? "success" : "dim-label");
  return feature;
}

GtkWidget *
summary_card_new (const StudioEntry *entry)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/org/opcl/Studio/tools/summary-card.ui");
  GtkWidget *bin = adw_bin_new ();
  guint n_facts = 0, n_features = 0;

  gtk_image_set_from_icon_name (GTK_IMAGE (gtk_builder_get_object (builder, "icon")), entry->icon_name);
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "name")), entry->title);
  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "platform")), entry->subtitle);
  for (guint i = 0; i < entry->summary->len; i++)
    {
      const SummaryLine *line = &g_array_index (entry->summary, SummaryLine, i);
      gboolean is_fact = line->kind == SUMMARY_VALUE;
      guint place = is_fact ? n_facts++ : n_features++;

      gtk_grid_attach (GTK_GRID (gtk_builder_get_object (builder, is_fact ? "facts" : "features")),
                       is_fact ? make_fact (line) : make_feature (line), place % N_COLUMNS, place / N_COLUMNS, 1, 1);
    }
  adw_bin_set_child (ADW_BIN (bin), GTK_WIDGET (gtk_builder_get_object (builder, "card")));
  return bin;
}
