/* Binds a kernel's parameters to arguments, each written as a spec, such as "iota:16", or as the name of a buffer. */

#pragma once

#include "engine/plan/planner.h"

/* Refuses a parameter whose type we cannot make values of. */
gboolean binding_check_type (const Parameter *parameter, GError **error);

/* Whether @name is a buffer that an earlier step made, or that the experiment gives data for. */
gboolean binding_knows_buffer (const Planner *planner, const char *name);

/* Completes @argument from its spec, and adds a buffer to the plan where that takes a new one. */
gboolean binding_bind (Planner *planner, const PlanStep *step, PlanArgument *argument, GError **error);

/* Whether the expectation @text is "reference" or "reference:KERNEL", rather than a spec. */
gboolean binding_names_reference (const char *text);

/* Gives the plan's buffers the expected values of the experiment's [buffer] groups. */
gboolean binding_add_expectations (Planner *planner, GError **error);
