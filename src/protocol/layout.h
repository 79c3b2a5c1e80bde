/* The links in a worker's working folder through which a driver finds headers. Each is followed by the folder's number,
 * from 0. */

#pragma once

/* Leads to the worker's copy of an include folder. */
#define SOURCES_FOLDER_LINK "opcl-include-"

/* Leads to the folder itself, for an #include that cannot be followed beforehand. */
#define SOURCES_REAL_FOLDER_LINK "opcl-real-"
