/* Trials as text for people, TAP, JUnit XML and JSON. Each @trials is what suite_run() gave. */

#pragma once

#include "engine/report/json-value.h"
#include "engine/testing/suite.h"

/* "PASS", "FAIL" and so on, translated. */
const char *trial_outcome_get_label (TrialOutcome outcome);

/* Its path, as UTF-8 on one line. */
char *trial_get_name (const Trial *trial);

/* Its message and details, each line after @prefix. */
char *trial_describe (const Trial *trial, const char *prefix);

/* TAP is the start, and then each trial's lines. They count from 1. */
char *suite_report_start_tap (guint count);
char *trial_to_tap (const Trial *trial, guint number);

/* "Passed: 3. Failed: 1. Errors: 0. Untested: 0." */
char *suite_report_summarize (const GPtrArray *trials);
guint suite_report_count (const GPtrArray *trials, TrialOutcome outcome);

char *suite_report_make_junit (const GPtrArray *trials);
void suite_report_add_json (json_object *document, const GPtrArray *trials);
