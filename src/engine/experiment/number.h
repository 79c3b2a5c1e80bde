/* The values in a formula: exact integers, or finite floats. */

#pragma once

#include <glib.h>

typedef struct
{
  gboolean is_float;
  gint64 integer;
  double real; /* set for an integer too */
} Number;

/* Reads the number at *@text, which may have a sign, and moves past it. */
gboolean number_read (const char **text, Number *number, GError **error);

/* A float always has a point or an exponent, so that it reads back as one. */
void number_append (const Number *self, GString *text);

/* @self = @self @symbol @other, for one of + - * / %. */
gboolean number_operate (Number *self, char symbol, const Number *other, GError **error);

gboolean number_round_up (Number *self, const Number *multiple, GError **error);
gboolean number_min (Number *self, const Number *other, GError **error);
gboolean number_max (Number *self, const Number *other, GError **error);
