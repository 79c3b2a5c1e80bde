/* Says why a device is missing or unusable, and how to fix it. It examines the machine when it is first shown. */

#pragma once

#include <adwaita.h>

#include "engine/devices/engine.h"

#define STUDIO_TYPE_DOCTOR_PAGE (studio_doctor_page_get_type ())
G_DECLARE_FINAL_TYPE (StudioDoctorPage, studio_doctor_page, STUDIO, DOCTOR_PAGE, AdwBin)

GtkWidget *studio_doctor_page_new (Engine *engine);

/* Turns to the machine of this name; NULL is this machine. It is examined once the page is shown. */
void studio_doctor_page_choose (StudioDoctorPage *self, const char *machine);
