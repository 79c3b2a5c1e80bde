/* Lays a build's files out in the worker's private folder, as protocol/layout.h describes. */

#pragma once

#include "protocol/worker-calls.h"

/* Replaces the last build's files by those of @request. */
gboolean source_folder_lay_out (const BuildRequest *request, GError **error);
