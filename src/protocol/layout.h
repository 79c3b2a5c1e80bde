/* A worker copies a build's headers, and the driver finds them through symbolic links with these names. */

#pragma once

/* Leads to the worker's copy of an include folder. Like the next, it is followed by the folder's number, from 0. */
#define SOURCES_FOLDER_LINK "opcl-include-"

/* Leads to the folder itself, for an #include that cannot be followed beforehand. */
#define SOURCES_REAL_FOLDER_LINK "opcl-real-"

/* Stands in for the first slash of a header's absolute path, so that no column moves: the link "@home" leads to the
 * worker's copy of /home. */
#define SOURCES_ROOT_MARK "@"
