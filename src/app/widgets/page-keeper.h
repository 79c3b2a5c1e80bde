/* Stands in a panel for a StudioJobPage: it keeps one for each project, and shows that of its own "project". */

#pragma once

#include "app/widgets/project-view.h"

#define STUDIO_TYPE_PAGE_KEEPER (studio_page_keeper_get_type ())
G_DECLARE_FINAL_TYPE (StudioPageKeeper, studio_page_keeper, STUDIO, PAGE_KEEPER, StudioProjectView)

/* @title, which is static, names the pages to a screen reader. */
GtkWidget *studio_page_keeper_new (GType page_type, const char *title);

/* The page of the project, made if need be; NULL while there is no project. */
GtkWidget *studio_page_keeper_get_page (StudioPageKeeper *self);
