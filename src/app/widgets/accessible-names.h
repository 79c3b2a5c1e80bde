/* Corrects the accessible names of the parts that GTK and libadwaita make for themselves, such as menu items, the
 * button of a drop-down, tabs and rows. Our own controls are named where they are made. */

#pragma once

/* Call it once, before the first window is shown. */
void accessible_names_install (void);
