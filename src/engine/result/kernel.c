#include "engine/result/kernel.h"

#include <CL/cl.h>
#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/experiment/text-file.h"

#define MAX_NAME 4096
#define MAX_REQUIRED_GROUP (1 << 20)

#define DECLARATION                                                                                                    \
  "^\\s*(?:(?:(?:__)?(?<address>global|constant|local)|(?<const>const)|(?:__)?(?<access>read_only|write_only|read_write))\\s+)*(?<type>\\w+)(?:\\s*(?<star>\\*))?\\s*(?<name>\\b[a-z_]\\w*)?\\s*$"

static const char *const access_names[] = { "", "read_only", "write_only", "read_write" };

const char *
address_get_name (Address address)
{
  static const char *const names[] = { "private", "global", "constant", "local" };
  return names[address];
}

static Address
address_from_qualifier (guint qualifier)
{
  switch (qualifier)
    {
    case CL_KERNEL_ARG_ADDRESS_GLOBAL:
      return ADDRESS_GLOBAL;
    case CL_KERNEL_ARG_ADDRESS_CONSTANT:
      return ADDRESS_CONSTANT;
    case CL_KERNEL_ARG_ADDRESS_LOCAL:
      return ADDRESS_LOCAL;
    default:
      return ADDRESS_PRIVATE;
    }
}

static ObjectAccess
access_from_qualifier (guint qualifier)
{
  if (qualifier == CL_KERNEL_ARG_ACCESS_WRITE_ONLY)
    return OBJECT_ACCESS_WRITE;
  return qualifier == CL_KERNEL_ARG_ACCESS_READ_WRITE ? OBJECT_ACCESS_READ_WRITE : OBJECT_ACCESS_READ;
}

static void
parameter_clear (gpointer data)
{
  Parameter *self = data;
  g_free (self->name);
  g_free (self->type_name);
  g_free (self->obstacle);
}

void
kernel_clear (Kernel *self)
{
  g_free (self->name);
  g_array_unref (self->parameters);
}

static GArray *
parameters_new (void)
{
  GArray *parameters = g_array_new (FALSE, FALSE, sizeof (Parameter));
  g_array_set_clear_func (parameters, parameter_clear);
  return parameters;
}

static ObjectKind
find_object_kind (const char *type_name)
{
  static const char *const images[] = { "image1d_t",       "image2d_t",        "image3d_t", "image1d_array_t",
                                        "image2d_array_t", "image1d_buffer_t", NULL };
  return g_strv_contains (images, type_name)    ? OBJECT_IMAGE
         : g_str_equal (type_name, "sampler_t") ? OBJECT_SAMPLER
                                                : OBJECT_NONE;
}

static void
add_parameter (GArray *parameters, const char *name, const char *type_name, Address address, gboolean is_const,
               ObjectAccess access)
{
  g_autofree char *element = g_strstrip (g_strndup (type_name, strcspn (type_name, "*")));
  Parameter self = {
    .name = *name ? g_strdup (name) : g_strdup_printf ("%u", parameters->len),
    .type_name = g_strdup (type_name),
    .address = address,
    .is_pointer = strchr (type_name, '*') != NULL,
    .is_const = is_const || address == ADDRESS_CONSTANT,
    .type = element_type_from_name (g_str_equal (element, "void") ? "uchar" : element),
    .object = strchr (type_name, '*') ? OBJECT_NONE : find_object_kind (element),
  };
  if (self.object == OBJECT_IMAGE)
    {
      self.address = ADDRESS_GLOBAL;
      self.access = access;
      self.is_const = access == OBJECT_ACCESS_READ;
    }
  g_array_append_val (parameters, self);
}

static char *
fetch_part (const GMatchInfo *match, const char *name)
{
  char *text = g_match_info_fetch_named (match, name);
  return text ? text : g_strdup ("");
}

static gboolean
add_declared_parameter (GArray *parameters, const GRegex *regex, char *declaration, GError **error)
{
  g_autoptr (GMatchInfo) match = NULL;
  if (!g_regex_match (regex, declaration, 0, &match))
    return refuse (error, _ ("\"%s\" does not declare a parameter. Write one as \"global float *data\" or \"uint n\"."),
                   g_strstrip (declaration));

  g_autofree char *space = fetch_part (match, "address"), *is_const = fetch_part (match, "const");
  g_autofree char *type = fetch_part (match, "type"), *star = fetch_part (match, "star");
  g_autofree char *name = fetch_part (match, "name"), *type_name = g_strconcat (type, star, NULL);

  Address address = *star ? ADDRESS_GLOBAL : ADDRESS_PRIVATE;
  for (Address other = ADDRESS_CONSTANT; *star && other <= ADDRESS_LOCAL; other++)
    address = g_str_equal (space, address_get_name (other)) ? other : address;

  g_autofree char *qualifier = fetch_part (match, "access");
  ObjectAccess access = OBJECT_ACCESS_READ;
  for (ObjectAccess other = OBJECT_ACCESS_WRITE; other <= OBJECT_ACCESS_READ_WRITE; other++)
    access = g_str_equal (qualifier, access_names[other]) ? other : access;
  add_parameter (parameters, name, type_name, address, *is_const != '\0', access);
  return TRUE;
}

Kernel *
kernel_declare (const Kernel *self, const char *signature, GError **error)
{
  g_autoptr (GRegex) regex = g_regex_new (DECLARATION, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GArray) parameters = parameters_new ();
  g_auto (GStrv) declarations = g_strsplit (signature, ",", -1);
  for (char **declaration = declarations; *declaration; declaration++)
    if (!add_declared_parameter (parameters, regex, *declaration, error))
      return NULL;

  if (parameters->len != self->parameters->len)
    {
      refuse (error,
              ngettext ("Kernel \"%s\" has %u parameter, not %u. Declare each, with commas between them.",
                        "Kernel \"%s\" has %u parameters, not %u. Declare each, with commas between them.",
                        self->parameters->len),
              self->name, self->parameters->len, parameters->len);
      return NULL;
    }

  Kernel *copy = g_memdup2 (self, sizeof *self);
  copy->name = g_strdup (self->name);
  copy->parameters = g_steal_pointer (&parameters);
  return copy;
}

void
kernel_free (Kernel *self)
{
  kernel_clear (self);
  g_free (self);
}

/* PoCL renames each built-in function with a macro, which also catches a parameter named "step" or "length". */
static const char *
restore_name (const char *name)
{
  return g_str_has_prefix (name, "_cl_") ? name + strlen ("_cl_") : name;
}

const char *
kernel_get_source_name (const Kernel *self)
{
  return restore_name (self->name);
}

/* A name goes into the keys of experiments and the names of files. One that is unfit gives way to the position. */
static const char *
accept_parameter_name (const char *name, const GArray *earlier)
{
  for (const char *c = name; *c != '\0'; c++)
    if (c - name >= MAX_NAME || !(g_ascii_isalnum (*c) || *c == '_' || *c == '$' || (guchar) *c >= 0x80))
      return "";
  for (guint i = 0; i < earlier->len; i++)
    if (g_str_equal (g_array_index (earlier, Parameter, i).name, name))
      return "";
  return g_ascii_isdigit (*name) ? "" : name;
}

/* A kernel's name is also its step's, unless the experiment gives one. */
static char *
accept_kernel_name (const char *name)
{
  char *accepted = g_strdelimit (text_make_name (name, MAX_NAME), "[]/", '_');
  if (*accepted != '\0')
    return accepted;
  g_free (accepted);
  return g_strdup ("_");
}

/* Sizes are divided by it, and buffers are guessed from it. Without it, the driver still refuses a wrong launch. */
static gboolean
is_possible_group (guint64 x, guint64 y, guint64 z)
{
  return x > 0 && y > 0 && z > 0 && x <= MAX_REQUIRED_GROUP / y / z;
}

Kernel
kernel_read (const KernelInfo *info)
{
  Kernel self = { accept_kernel_name (info->name),
                  parameters_new (),
                  info->max_group_size,
                  info->preferred_multiple,
                  { 0 },
                  info->local_memory,
                  info->private_memory };
  const guint64 *group = info->required_group;
  if (is_possible_group (group[0], group[1], group[2]))
    memcpy (self.required_group, (gsize[]){ group[0], group[1], group[2] }, sizeof self.required_group);

  for (guint i = 0; i < info->parameters.len; i++)
    {
      const ParameterInfo *given = &info->parameters.items[i];
      g_autofree char *plain_type = text_make_name (given->type_name, MAX_NAME);
      add_parameter (self.parameters, accept_parameter_name (restore_name (given->name), self.parameters), plain_type,
                     address_from_qualifier (given->address), given->qualifiers & CL_KERNEL_ARG_TYPE_CONST,
                     access_from_qualifier (given->access));
    }
  return self;
}

int
kernel_find_parameter (const Kernel *self, const char *name)
{
  guint64 position;
  if (g_ascii_string_to_unsigned (name, 10, 0, G_MAXINT, &position, NULL))
    return position < self->parameters->len ? (int) position : -1;

  for (guint i = 0; i < self->parameters->len; i++)
    if (g_str_equal (g_array_index (self->parameters, Parameter, i).name, name))
      return (int) i;
  return -1;
}

gboolean
parameter_takes_buffer (const Parameter *self)
{
  return self->object == OBJECT_IMAGE || (self->is_pointer && self->address != ADDRESS_LOCAL);
}

char *
parameter_to_string (const Parameter *self)
{
  if (self->object == OBJECT_IMAGE)
    return g_strjoin (" ", access_names[self->access], self->type_name, self->name, NULL);
  if (!self->is_pointer)
    return g_strdup_printf ("%s %s", *self->type_name ? self->type_name : "?", self->name);

  g_autofree char *element = g_strstrip (g_strndup (self->type_name, strcspn (self->type_name, "*")));
  return g_strdup_printf ("%s %s%s *%s", address_get_name (self->address),
                          self->is_const && self->address != ADDRESS_CONSTANT ? "const " : "", element, self->name);
}
