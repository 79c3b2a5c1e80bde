/* A project's compiled code. Making it can cost the driver more than a build, so it is asked for only while shown. */

#pragma once

#include <adwaita.h>

#include "app/project/project.h"

#define STUDIO_TYPE_CODE_PAGE (studio_code_page_get_type ())
G_DECLARE_FINAL_TYPE (StudioCodePage, studio_code_page, STUDIO, CODE_PAGE, AdwBin)

/* @project may be NULL. */
void studio_code_page_show (StudioCodePage *self, StudioProject *project);
