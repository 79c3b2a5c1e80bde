/* Attributes as text for people. */

#pragma once

#include "engine/report/device-table.h"

typedef struct
{
  const char *search; /* or NULL */
  gboolean meanings;  /* adds each attribute's CL_ name, raw value and meaning */
  gboolean summary;   /* shows nothing but summaries */
} InfoView;

/* The summaries of its devices, and then the rest. Returns how many rows it showed. */
guint info_text_print_platform (const PlatformReport *platform, const InfoView *view);

/* @rows holds DeviceTableRows, and @titles a string for each of their cells. */
void info_text_print_table (GPtrArray *rows, GPtrArray *titles, const InfoView *view);
