#include "app/widgets/markdown.h"

#include <cmark.h>

#include "app/widgets/style.h"

/* Lists and quotes that lie deeper are shown as plain paragraphs. */
#define MAX_DEPTH 12

struct _StudioMarkdown
{
  AdwBin parent_instance;

  char *text;
};

G_DEFINE_FINAL_TYPE (StudioMarkdown, studio_markdown, ADW_TYPE_BIN)

static const struct
{
  const char *name, *id;
} language_ids[] = {
  { "", "opencl" },    { "c", "opencl" },   { "cl", "opencl" }, { "c++", "cpp" },        { "csharp", "c-sharp" },
  { "cs", "c-sharp" }, { "c#", "c-sharp" }, { "bash", "sh" },   { "python", "python3" }, { "py", "python3" },
};

static GtkWidget *make_blocks (cmark_node *parent, int spacing, guint depth);

static void
append_escaped (GString *markup, const char *before, const char *text, const char *after)
{
  g_autofree char *escaped = g_markup_escape_text (text, -1);
  g_string_append_printf (markup, "%s%s%s", before, escaped, after);
}

static void
append_inline (GString *markup, cmark_node *node, gboolean entering)
{
  cmark_node_type type = cmark_node_get_type (node);
  const char *literal = cmark_node_get_literal (node);

  if (type == CMARK_NODE_CODE)
    append_escaped (markup, "<span face='monospace' size='92%' bgcolor='#888888' bgalpha='16%' insert_hyphens='false'>",
                    literal, "</span>");
  else if (literal)
    append_escaped (markup, "", literal, "");
  else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
    g_string_append_c (markup, type == CMARK_NODE_SOFTBREAK ? ' ' : '\n');
  else if (type == CMARK_NODE_EMPH)
    g_string_append (markup, entering ? "<i>" : "</i>");
  else if (type == CMARK_NODE_STRONG)
    g_string_append (markup, entering ? "<b>" : "</b>");
  else if (type == CMARK_NODE_LINK && g_str_has_prefix (cmark_node_get_url (node), "https://"))
    {
      if (entering)
        append_escaped (markup, "<a href=\"", cmark_node_get_url (node), "\">");
      else
        g_string_append (markup, "</a>");
    }
}

/* In a table, a line ends a row, and a bar in the text becomes a tab. */
static char *
make_markup (cmark_node *block, gboolean is_table)
{
  GString *markup = g_string_new (NULL);
  cmark_iter *iter = cmark_iter_new (block);

  for (cmark_event_type event; (event = cmark_iter_next (iter)) != CMARK_EVENT_DONE;)
    {
      cmark_node *node = cmark_iter_get_node (iter);
      gsize start = markup->len;

      append_inline (markup, node, event == CMARK_EVENT_ENTER);
      if (is_table && cmark_node_get_type (node) == CMARK_NODE_SOFTBREAK)
        markup->str[start] = '\n';
      else if (is_table && cmark_node_get_type (node) == CMARK_NODE_TEXT && cmark_node_parent (node) == block)
        g_strdelimit (markup->str + start, "|", '\t');
    }
  cmark_iter_free (iter);
  if (is_table)
    g_string_replace (markup, "\\|", "|", 0);
  return g_string_free (markup, FALSE);
}

static GtkWidget *
make_label (const char *markup)
{
  g_autofree char *spaced = g_strconcat ("<span line_height='1.12'>", markup, "</span>", NULL);
  return g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", spaced, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "xalign", 0.0f, "yalign", 0.0f, "hexpand", TRUE, NULL);
}

static GtkWidget *
make_paragraph (cmark_node *block)
{
  g_autofree char *markup = make_markup (block, FALSE);
  return make_label (markup);
}

/* CommonMark has no tables, and reads one as a paragraph. */
static gboolean
is_table (cmark_node *block)
{
  const char *start = cmark_node_get_literal (cmark_node_first_child (block));
  return cmark_node_get_type (block) == CMARK_NODE_PARAGRAPH && start && start[0] == '|';
}

static GtkWidget *
make_table (cmark_node *block)
{
  g_autofree char *markup = make_markup (block, TRUE);
  g_auto (GStrv) rows = g_strsplit (markup, "\n", -1);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "css-classes", (const char *[]){ "table", NULL }, NULL);

  /* The second line only underlines the first. */
  for (int row = 0; rows[row]; row++)
    {
      g_auto (GStrv) cells = g_strsplit (rows[row], "\t", -1);
      for (int column = 1; row != 1 && column + 1 < (int) g_strv_length (cells); column++)
        {
          GtkWidget *label = make_label (g_strstrip (cells[column]));
          gtk_label_set_max_width_chars (GTK_LABEL (label), 50);
          if (row == 0)
            gtk_widget_add_css_class (label, "heading");
          gtk_grid_attach (grid, label, column, row, 1, 1);
        }
    }
  return GTK_WIDGET (grid);
}

static GtkWidget *
make_heading (cmark_node *block)
{
  static const char *const classes[] = { "title-2", "title-4", "heading" };
  GtkWidget *label = make_paragraph (block);

  gtk_widget_add_css_class (label, classes[CLAMP (cmark_node_get_heading_level (block), 1, 3) - 1]);
  gtk_widget_add_css_class (label, "section");
  return label;
}

static GtkSourceLanguage *
find_language (const char *info)
{
  g_autofree char *name = g_ascii_strdown (info, (gssize) strcspn (info, " \t"));
  const char *id = name;

  for (gsize i = 0; i < G_N_ELEMENTS (language_ids); i++)
    if (g_str_equal (name, language_ids[i].name))
      id = language_ids[i].id;
  return gtk_source_language_manager_get_language (gtk_source_language_manager_get_default (), id);
}

static void
append_token (GString *markup, const GtkTextIter *start, const GtkTextIter *end)
{
  g_autoptr (GSList) tags = gtk_text_iter_get_tags (start);
  g_autoptr (GString) opening = g_string_new ("<span>");
  g_autofree char *text = gtk_text_iter_get_text (start, end);

  for (GSList *link = tags; link; link = link->next)
    {
      g_autoptr (GdkRGBA) color = NULL;
      gboolean is_set;

      g_object_get (link->data, "foreground-set", &is_set, "foreground-rgba", &color, NULL);
      if (is_set && color)
        g_string_printf (opening, "<span color='#%02x%02x%02x'>", (int) (color->red * 255), (int) (color->green * 255),
                         (int) (color->blue * 255));
    }
  append_escaped (markup, opening->str, text, "</span>");
}

/* A label rather than a text view, which learns its height only after it has been shown. */
static GtkWidget *
make_code (cmark_node *block)
{
  g_autoptr (GtkSourceBuffer) buffer = gtk_source_buffer_new (NULL);
  g_autofree char *code = g_strchomp (g_strdup (cmark_node_get_literal (block)));
  g_autoptr (GString) markup = g_string_new (NULL);
  GtkTextIter start, end;

  style_follow_dark (buffer);
  gtk_source_buffer_set_highlight_matching_brackets (buffer, FALSE);
  gtk_source_buffer_set_language (buffer, find_language (cmark_node_get_fence_info (block)));
  gtk_text_buffer_set_text (GTK_TEXT_BUFFER (buffer), code, -1);
  gtk_text_buffer_get_bounds (GTK_TEXT_BUFFER (buffer), &start, &end);
  gtk_source_buffer_ensure_highlight (buffer, &start, &end);
  for (end = start; !gtk_text_iter_is_end (&start); start = end)
    {
      gtk_text_iter_forward_to_tag_toggle (&end, NULL);
      append_token (markup, &start, &end);
    }

  g_string_prepend (markup, "<span insert_hyphens='false'>");
  g_string_append (markup, "</span>");
  return g_object_new (GTK_TYPE_LABEL, "use-markup", TRUE, "label", markup->str, "selectable", TRUE, "xalign", 0.0f,
                       "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, "css-classes",
                       (const char *[]){ "monospace", "code-block", NULL }, NULL);
}

static GtkWidget *
make_list (cmark_node *list, guint depth) /* NOLINT(misc-no-recursion): MAX_DEPTH ends it */
{
  int spacing = cmark_node_get_list_tight (list) ? 4 : 10, row = 0;
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", spacing, "column-spacing", 8, "margin-start", 6, NULL);

  for (cmark_node *item = cmark_node_first_child (list); item; item = cmark_node_next (item), row++)
    {
      g_autofree char *mark = cmark_node_get_list_type (list) == CMARK_ORDERED_LIST
                                  ? g_strdup_printf ("%d.", cmark_node_get_list_start (list) + row)
                                  : g_strdup ("•");
      gtk_grid_attach (grid, g_object_new (GTK_TYPE_LABEL, "label", mark, "xalign", 1.0f, "yalign", 0.0f, NULL), 0, row,
                       1, 1);
      gtk_grid_attach (grid, make_blocks (item, spacing, depth + 1), 1, row, 1, 1);
    }
  return GTK_WIDGET (grid);
}

static GtkWidget *
make_block (cmark_node *block, guint depth) /* NOLINT(misc-no-recursion) */
{
  cmark_node_type type = cmark_node_get_type (block);

  if (type == CMARK_NODE_HEADING)
    return make_heading (block);
  if (is_table (block))
    return make_table (block);
  if (type == CMARK_NODE_CODE_BLOCK)
    return make_code (block);
  if (type == CMARK_NODE_THEMATIC_BREAK)
    return gtk_separator_new (GTK_ORIENTATION_HORIZONTAL);
  if (type == CMARK_NODE_LIST && depth < MAX_DEPTH)
    return make_list (block, depth);
  if (type != CMARK_NODE_BLOCK_QUOTE || depth >= MAX_DEPTH)
    return make_paragraph (block);

  GtkWidget *quote = make_blocks (block, 10, depth + 1);
  gtk_widget_add_css_class (quote, "quote");
  return quote;
}

static GtkWidget *
make_blocks (cmark_node *parent, int spacing, guint depth) /* NOLINT(misc-no-recursion) */
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, spacing);

  for (cmark_node *block = cmark_node_first_child (parent); block; block = cmark_node_next (block))
    gtk_box_append (GTK_BOX (box), make_block (block, depth));
  return box;
}

static void
render (StudioMarkdown *self)
{
  const char *text = self->text ? self->text : "";
  cmark_node *document = cmark_parse_document (text, strlen (text), CMARK_OPT_VALIDATE_UTF8);

  adw_bin_set_child (ADW_BIN (self), make_blocks (document, 10, 0));
  cmark_node_free (document);
}

static void
studio_markdown_finalize (GObject *object)
{
  g_free (STUDIO_MARKDOWN (object)->text);
  G_OBJECT_CLASS (studio_markdown_parent_class)->finalize (object);
}

static void
studio_markdown_class_init (StudioMarkdownClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_markdown_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "markdown");
}

static void
studio_markdown_init (StudioMarkdown *self)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (render), self,
                           G_CONNECT_SWAPPED);
}

GtkWidget *
studio_markdown_new (void)
{
  return g_object_new (STUDIO_TYPE_MARKDOWN, NULL);
}

void
studio_markdown_set_text (GtkWidget *widget, const char *text)
{
  StudioMarkdown *self = STUDIO_MARKDOWN (widget);

  g_free (self->text);
  self->text = g_strdup (text);
  render (self);
}
