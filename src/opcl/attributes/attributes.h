#pragma once

/* The one table of platform, device and context attributes. Nothing here calls OpenCL. */

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  ATTRIBUTE_OWNER_PLATFORM,
  ATTRIBUTE_OWNER_DEVICE,
  ATTRIBUTE_OWNER_CONTEXT,
} AttributeOwner;

/* In display order. */
typedef enum
{
  ATTRIBUTE_GROUP_PLATFORM,
  ATTRIBUTE_GROUP_CONTEXT,
  ATTRIBUTE_GROUP_IDENTITY,
  ATTRIBUTE_GROUP_COMPUTE,
  ATTRIBUTE_GROUP_MEMORY,
  ATTRIBUTE_GROUP_NUMBERS,
  ATTRIBUTE_GROUP_IMAGES,
  ATTRIBUTE_GROUP_LANGUAGE,
  ATTRIBUTE_GROUP_QUEUES,
  ATTRIBUTE_GROUP_PARTITION,
  ATTRIBUTE_GROUP_EXTENSIONS,
  ATTRIBUTE_N_GROUPS,
} AttributeGroup;

/* What a value means, and so its raw GVariant type. */
typedef enum
{
  ATTRIBUTE_KIND_NUMBER,         /* t */
  ATTRIBUTE_KIND_HEX,            /* t */
  ATTRIBUTE_KIND_BYTES,          /* t */
  ATTRIBUTE_KIND_BITS,           /* t: a width or an alignment in bits */
  ATTRIBUTE_KIND_MEGAHERTZ,      /* t */
  ATTRIBUTE_KIND_NANOSECONDS,    /* t */
  ATTRIBUTE_KIND_PIXELS,         /* t */
  ATTRIBUTE_KIND_VERSION,        /* t: a cl_version */
  ATTRIBUTE_KIND_ENUM,           /* t */
  ATTRIBUTE_KIND_FLAGS,          /* t */
  ATTRIBUTE_KIND_BOOLEANS,       /* t: a struct of cl_bool, as one flag for each */
  ATTRIBUTE_KIND_BOOLEAN,        /* b */
  ATTRIBUTE_KIND_STRING,         /* s */
  ATTRIBUTE_KIND_WORDS,          /* s: names between spaces or semicolons */
  ATTRIBUTE_KIND_PLATFORM,       /* s: the name of the platform that a handle stands for */
  ATTRIBUTE_KIND_DEVICES,        /* s: likewise of devices, between semicolons */
  ATTRIBUTE_KIND_QUEUE_FAMILIES, /* s: Intel's structs, field by field, between semicolons */
  ATTRIBUTE_KIND_NUMBERS,        /* at: from a list of size_t */
  ATTRIBUTE_KIND_UINTS,          /* at: from a list of cl_uint */
  ATTRIBUTE_KIND_CONSTANTS,      /* at: from a list of cl_uint enums */
  ATTRIBUTE_KIND_PCI_ADDRESS,    /* at: domain, bus, device and function */
  ATTRIBUTE_KIND_AMD_TOPOLOGY,   /* at: likewise, from AMD's union; empty for a device not on PCI */
  ATTRIBUTE_KIND_SIZES,          /* at: one for each dimension */
  ATTRIBUTE_KIND_PROPERTIES,     /* at: a list of constants and their values, without the closing 0 */
  ATTRIBUTE_KIND_NAME_VERSIONS,  /* a(su) */
  ATTRIBUTE_KIND_ID,             /* ay */
} AttributeKind;

/* One value of an enum, or one bit of a bit field. */
typedef struct
{
  guint64 value;
  const char *text;
} AttributeConstant;

typedef struct
{
  guint id;
  const char *cl_name; /* "CL_DEVICE_LOCAL_MEM_SIZE" */
  AttributeKind kind;
  AttributeGroup group;
  guint since;                        /* 120 for OpenCL 1.2; 0 where only an extension brings it */
  const char *name;                   /* untranslated: see attribute_get_name() */
  const char *meaning;                /* untranslated: see attribute_get_meaning() */
  const AttributeConstant *constants; /* for enums, flags and properties; ends with a NULL text */
  const char *extension;              /* or several between spaces, any of which brings it */
  guint until;                        /* the version that renamed it, or 0 */
  gboolean as_pointers;               /* the driver gives these words as an array of C strings */
} Attribute;

/* The rows in display order, group by group. */
guint attribute_count (void);
const Attribute *attribute_at (guint index);

/* NULL if the table has no such row. */
const Attribute *attribute_find (const char *cl_name);
const Attribute *attribute_find_by_id (AttributeOwner owner, guint id);

/* Translated. */
const char *attribute_get_name (const Attribute *self);
const char *attribute_get_meaning (const Attribute *self);
const char *attribute_group_get_name (AttributeGroup group);

AttributeOwner attribute_group_get_owner (AttributeGroup group);
const GVariantType *attribute_get_value_type (const Attribute *self);

/* Whether an object of this version (120 for 1.2) with these extensions, between spaces, has the attribute. */
gboolean attribute_applies (const Attribute *self, guint version, const char *extensions);
gboolean attribute_words_contain (const char *words, const char *word);

/* One line of readable, translated text. @self may be NULL, and @value of any type: it is then shown as it is. */
char *attribute_format (const Attribute *self, GVariant *value);

/* The columns of the image-format matrix, by their names in OpenCL C, and what its cells list. Both end with a NULL
 * text. "read_write" is reading and writing in one kernel. */
extern const AttributeConstant attribute_image_types[];
extern const AttributeConstant attribute_image_accesses[];

G_END_DECLS
