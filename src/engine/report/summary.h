/* The few facts about a device that people ask for first. */

#pragma once

#include "engine/devices/platform-report.h"

typedef enum
{
  SUMMARY_VALUE, /* a fact, such as the size of memory */
  SUMMARY_YES,   /* a feature that the device has */
  SUMMARY_NO,    /* one that it lacks */
} SummaryKind;

typedef struct
{
  const char *label; /* translated */
  char *text;        /* one line */
  SummaryKind kind;
} SummaryLine;

/* An array of SummaryLine. A fact that the device did not give is left out. */
GArray *device_summarize (const Properties *device);
