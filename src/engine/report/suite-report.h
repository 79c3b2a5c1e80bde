/* Trials as text for people, TAP, JUnit XML and JSON. Each @tests is what suite_run() gave. */

#pragma once

#include "engine/report/json-value.h"
#include "engine/testing/suite.h"

/* "PASS", "FAIL" and so on, translated. */
const char *test_outcome_get_label (TestOutcome outcome);

/* Its path, as UTF-8 on one line. */
char *test_result_get_name (const TestResult *test);

/* Its message and details, each line after @prefix. */
char *test_result_describe (const TestResult *test, const char *prefix);

/* TAP is the start, and then each test's lines. They count from 1. */
char *suite_report_start_tap (guint count);
char *test_result_to_tap (const TestResult *test, guint number);

/* "Passed: 3. Failed: 1. Errors: 0. Untested: 0." */
char *suite_report_summarize (const GPtrArray *tests);
guint suite_report_count (const GPtrArray *tests, TestOutcome outcome);

char *suite_report_make_junit (const GPtrArray *tests);
void suite_report_add_json (json_object *document, const GPtrArray *tests);

/* The summary of a suite that has, so far, @counts[outcome] tests of each TestOutcome. */
char *suite_report_describe_counts (const guint *counts);
