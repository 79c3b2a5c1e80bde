/* JSON values that are valid whatever they are made from. Each function that returns one gives a new reference. */

#pragma once

#include <glib.h>
#include <json.h>

/* The shortest number that reads back the same; or "nan", "inf" or "-inf". */
json_object *json_from_double (double value);

/* The same for a number that scalar_format() has written, whose digits are kept. */
json_object *json_from_digits (const char *text);

/* Whether scalar_format() wrote a value that JSON has a number for. */
gboolean json_digits_are_finite (const char *text);

/* Numbers, booleans and strings as they are; a dictionary as an object; any other container as an array. */
json_object *json_from_variant (GVariant *value);

/* An array of numbers; or null where there is none. */
json_object *json_from_sizes (const gsize *sizes, guint count);

/* Sets a member to a string, made valid UTF-8; or to null for NULL. */
void json_set_text (json_object *object, const char *key, const char *text);

/* The member @key, which is made empty if it is not there. It stays owned by @object. */
json_object *json_ensure_array (json_object *object, const char *key);
json_object *json_ensure_object (json_object *object, const char *key);

/* Appends each of @texts to the array @key, which is there afterwards. */
void json_add_texts (json_object *object, const char *key, const GPtrArray *texts);

/* A new object at the end of @array, which owns it. */
json_object *json_append_object (json_object *array);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_object, json_object_put)
