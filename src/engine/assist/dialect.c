#include "engine/assist/dialect.h"

#include "engine/assist/known-macros.h"
#include "engine/experiment/words.h"
#include "engine/explain/requirements.h"

/* Clang gets the text with the other files, so nothing is read from here. */
#define MACROS_PATH "/opcl/driver-macros.h"

/* The other -cl- options leave the meaning of the source alone, and Clang refuses those of vendors. */
static const char *const plain_options[] = {
  "-w", "-Werror", "-cl-fast-relaxed-math", "-cl-finite-math-only", "-cl-single-precision-constant", NULL,
};

/* Under 3.0 Clang insists that a device has both or neither. */
static const struct
{
  const char *extension, *feature;
} twins[] = {
  { "cl_khr_fp64", "__opencl_c_fp64" },
  { "cl_khr_3d_image_writes", "__opencl_c_3d_image_writes" },
};

G_GNUC_PRINTF (2, 3)
static void
add (GStrvBuilder *arguments, const char *format, ...)
{
  va_list values;
  va_start (values, format);
  g_autofree char *argument = g_strdup_vprintf (format, values);
  va_end (values);
  g_strv_builder_add (arguments, argument);
}

/* Clang defines only the macros of the extensions that it knows. */
static void
enable (GStrvBuilder *arguments, GString *switches, const char *name)
{
  if (!word_is_identifier (name))
    return;
  g_string_append_printf (switches, ",+%s", name);
  add (arguments, "-D%s=1", name);
}

static void
enable_features (GStrvBuilder *arguments, GString *switches, const Device *device)
{
  g_autoptr (GVariant) features =
      g_variant_lookup_value (device->properties, "CL_DEVICE_OPENCL_C_FEATURES", G_VARIANT_TYPE ("a(su)"));
  for (gsize i = 0; features && i < g_variant_n_children (features); i++)
    {
      g_autoptr (GVariant) feature = g_variant_get_child_value (features, i);
      const char *name;
      g_variant_get_child (feature, 0, "&s", &name);
      enable (arguments, switches, name);
    }

  for (guint i = 0; i < G_N_ELEMENTS (twins); i++)
    g_string_append_printf (switches, ",%c%s", device_has_extension (device, twins[i].extension) ? '+' : '-',
                            twins[i].feature);
}

static void
describe_device (GStrvBuilder *arguments, const Device *device, guint version)
{
  /* Clang's headers take a SPIR target to have every feature. */
  add (arguments, "-U__SPIR__");
  add (arguments, "-D__OPENCL_VERSION__=%u", requirements_read_version (device, "CL_DEVICE_VERSION"));
  if (!device_get_number (device, "CL_DEVICE_IMAGE_SUPPORT"))
    add (arguments, "-U__IMAGE_SUPPORT__");
  if (g_str_equal (device->driver, "nvidia"))
    add (arguments, "-fasm");

  g_autoptr (GString) switches = g_string_new ("-cl-ext=-all");
  g_auto (GStrv) extensions = g_strsplit (device_get_string (device, "CL_DEVICE_EXTENSIONS"), " ", -1);
  for (char **name = extensions; *name; name++)
    enable (arguments, switches, *name);
  if (version >= 300)
    enable_features (arguments, switches, device);
  add (arguments, "-Xclang");
  add (arguments, "%s", switches->str);
}

static GStrv
describe_dialect (const Sources *sources, const Device *device)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  const Language *language = requirements_get_language (sources, device);

  /* 3.1 has the grammar of 3.0, and few versions of Clang know its name. */
  add (arguments, LANGUAGE_OPTION "%s", language->version > 300 ? "CL3.0" : language->name);
  add (arguments, "--target=%s",
       device && device_get_number (device, "CL_DEVICE_ADDRESS_BITS") == 32 ? "spir" : "spir64");
  if (device)
    describe_device (arguments, device, language->version);
  else
    add (arguments, "-D__OPENCL_VERSION__=%u", language->version);
  return g_strv_builder_end (arguments);
}

static GStrv
describe_options (const Sources *sources, gboolean has_macros)
{
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  if (has_macros)
    add (arguments, "--include=" MACROS_PATH);

  /* Where a header may have been missed the hash is new each time, so that Clang reads it again. */
  add (arguments, "-DOPCL_SOURCES_HASH=%s", sources->hash);
  for (char **folder = sources->folders; *folder; folder++)
    add (arguments, "-I%s", *folder);
  for (char **option = sources->options; *option; option++)
    if (g_str_has_prefix (*option, "-D") || g_str_has_prefix (*option, "-U")
        || g_strv_contains (plain_options, *option))
      add (arguments, "%s", *option);
  return g_strv_builder_end (arguments);
}

AssistRequest *
dialect_make_request (const Sources *sources, const Device *device)
{
  char *macros = device ? known_macros_dup_header (device, sources) : NULL;
  AssistRequest *request = message_new (AssistRequest);
  *request = (AssistRequest){ .n_sources = sources->n_units,
                              describe_dialect (sources, device),
                              describe_options (sources, macros != NULL) };
  for (guint i = 0; i < sources->files->len; i++)
    {
      const SourceFile *file = sources->files->pdata[i];
      *LIST_ADD (request->files) = (FileContents){ g_strdup (file->path), g_bytes_ref (file->text) };
    }
  if (macros)
    *LIST_ADD (request->files) = (FileContents){ g_strdup (MACROS_PATH), g_bytes_new_take (macros, strlen (macros)) };
  return request;
}
