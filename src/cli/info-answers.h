/* "opcl info --property" and "--diff", for an array of PlatformReports. Each adds to @document with --json, and
 * otherwise prints. */

#pragma once

#include "cli/info-text.h"
#include "cli/invocation.h"

/* One attribute of the first device, or of its platform or context. @name is in any case, and may lack its prefix. */
gboolean info_answer_property (const Invocation *invocation, json_object *document, GPtrArray *platforms,
                               const char *name, GError **error);

/* Where the devices of @platforms and of @saved differ. @saved is the report in the file @saved_name, or NULL. */
gboolean info_answer_diff (const Invocation *invocation, json_object *document, GPtrArray *platforms, GPtrArray *saved,
                           const char *saved_name, const InfoView *view, GError **error);

/* One member of the "platforms" list, with only the attributes that @view asks for. */
json_object *info_platform_to_json (const PlatformReport *platform, const InfoView *view);
