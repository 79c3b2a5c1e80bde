/* The content of one editor tab: a scrolled source view of a document. */

#pragma once

#include <adwaita.h>

#include "app/editor/document.h"

#define STUDIO_TYPE_EDITOR_TAB (studio_editor_tab_get_type ())
G_DECLARE_FINAL_TYPE (StudioEditorTab, studio_editor_tab, STUDIO, EDITOR_TAB, AdwBin)

struct _StudioEditorTab
{
  AdwBin parent_instance;

  GtkTextView *view;
  StudioDocument *document; /* the view's buffer */
};

StudioEditorTab *studio_editor_tab_new (StudioDocument *document);

/* Moves the cursor and the focus there. */
void studio_editor_tab_go_to (StudioEditorTab *self, guint line, guint column);
