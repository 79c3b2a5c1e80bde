/* Opens files, examples and drafts in the workspace. Each function returns at once, and shows a dialog if it fails. */

#pragma once

#include "app/workspace/workspace.h"

/* An empty draft. */
void opening_open_new (StudioWorkspace *workspace);

/* A copy of an example or a template, and of its experiment. It runs at once. */
void opening_open_example (StudioWorkspace *workspace, const char *name);

/* A source file with the experiment beside it, an experiment with its source file, a header, or a picture to blur. */
void opening_open_file (StudioWorkspace *workspace, GFile *file);

/* The last of them ends up in front. */
void opening_open_files (StudioWorkspace *workspace, GFile *const *files, guint n_files);

/* The file that a diagnostic of the current project lies in, at its place. */
void opening_open_place (StudioWorkspace *workspace, const Diagnostic *diagnostic);

/* Says that @path could not be opened. */
void opening_report (StudioWorkspace *workspace, const char *path, const GError *error);
