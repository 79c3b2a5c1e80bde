#include "engine/run/build.h"

#include <CL/cl.h>
#include <glib/gi18n.h>

#include "protocol/channel.h"

#define KERNEL_TYPE "(sa(ssuuu)tt(ttt)tt)"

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

static void
parameter_clear (gpointer data)
{
  Parameter *self = data;
  g_free (self->name);
  g_free (self->type_name);
}

static void
kernel_clear (gpointer data)
{
  Kernel *self = data;
  g_free (self->name);
  g_array_unref (self->parameters);
}

static Parameter
read_parameter (GVariant *parameters, guint position)
{
  Parameter self = { 0 };
  const char *name;
  guint address, qualifiers;
  g_variant_get_child (parameters, position, "(&ssuuu)", &name, &self.type_name, &address, NULL, &qualifiers);

  self.name = *name ? g_strdup (name) : g_strdup_printf ("%u", position);
  self.address = address_from_qualifier (address);
  self.is_pointer = strchr (self.type_name, '*') != NULL;
  self.is_const = (qualifiers & CL_KERNEL_ARG_TYPE_CONST) || self.address == ADDRESS_CONSTANT;

  g_autofree char *element = g_strstrip (g_strndup (self.type_name, strcspn (self.type_name, "*")));
  self.type = element_type_from_name (g_str_equal (element, "void") ? "uchar" : element);
  return self;
}

static Kernel
read_kernel (GVariant *kernels, gsize position)
{
  Kernel self = { 0 };
  g_autoptr (GVariant) parameters = NULL;
  guint64 most, multiple, x, y, z;
  g_variant_get_child (kernels, position, "(s@a(ssuuu)tt(ttt)tt)", &self.name, &parameters, &most, &multiple, &x, &y,
                       &z, &self.local_memory, &self.private_memory);
  self.max_group_size = most;
  self.preferred_multiple = multiple;
  self.required_group[0] = x;
  self.required_group[1] = y;
  self.required_group[2] = z;

  self.parameters = g_array_new (FALSE, FALSE, sizeof (Parameter));
  g_array_set_clear_func (self.parameters, parameter_clear);
  for (guint i = 0; i < g_variant_n_children (parameters); i++)
    {
      Parameter parameter = read_parameter (parameters, i);
      g_array_append_val (self.parameters, parameter);
    }
  return self;
}

/* Drivers that say so by the status alone leave the log empty. */
static void
explain_bad_options (Build *self)
{
  g_autofree char *options = g_strjoinv (" ", self->sources->options);
  g_autofree char *message = g_strdup_printf (
      _("The driver does not accept the build options \"%s\". Remove or correct the one that it does not know."),
         options);
  g_autofree char *valid = g_utf8_make_valid (message, -1);
  g_ptr_array_add (self->diagnostics, diagnostic_new (SEVERITY_ERROR, NULL, 0, 0, valid));
}

Build *
build_new (Sources *sources, GVariant *reply)
{
  int status = CL_BUILD_PROGRAM_FAILURE;
  g_variant_lookup (reply, "status", "i", &status);

  Build *self = g_atomic_rc_box_new0 (Build);
  self->sources = sources_ref (sources);
  self->ok = status == CL_SUCCESS;
  self->log = variant_lookup_text (reply, "log");
  g_variant_lookup (reply, "ms", "d", &self->time_ms);

  gboolean bad_options = status == CL_INVALID_BUILD_OPTIONS;
  self->diagnostics = diagnostics_parse_log (self->log, !self->ok && !bad_options, sources);
  if (bad_options)
    explain_bad_options (self);

  self->kernels = g_array_new (FALSE, FALSE, sizeof (Kernel));
  g_array_set_clear_func (self->kernels, kernel_clear);
  g_autoptr (GVariant) kernels = g_variant_lookup_value (reply, "kernels", G_VARIANT_TYPE ("a" KERNEL_TYPE));
  for (gsize i = 0; kernels && i < g_variant_n_children (kernels); i++)
    {
      Kernel kernel = read_kernel (kernels, i);
      g_array_append_val (self->kernels, kernel);
    }
  return self;
}

Build *
build_ref (Build *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
build_clear (gpointer data)
{
  Build *self = data;
  sources_unref (self->sources);
  g_free (self->log);
  g_ptr_array_unref (self->diagnostics);
  g_array_unref (self->kernels);
}

void
build_unref (Build *self)
{
  g_atomic_rc_box_release_full (self, build_clear);
}

const Kernel *
build_find_kernel (const Build *self, const char *name)
{
  for (guint i = 0; i < self->kernels->len; i++)
    if (g_str_equal (g_array_index (self->kernels, Kernel, i).name, name))
      return &g_array_index (self->kernels, Kernel, i);
  return NULL;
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

char *
parameter_to_string (const Parameter *self)
{
  if (!self->is_pointer)
    return g_strdup_printf ("%s %s", self->type_name, self->name);

  g_autofree char *element = g_strstrip (g_strndup (self->type_name, strcspn (self->type_name, "*")));
  return g_strdup_printf ("%s %s%s *%s", address_get_name (self->address),
                          self->is_const && self->address != ADDRESS_CONSTANT ? "const " : "", element, self->name);
}
