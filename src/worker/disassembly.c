#include "worker/disassembly.h"

#include <dlfcn.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <link.h>

#include "base/fault.h"

#define BITCODE_MAGIC "BC\xc0\xde"
#define ENTER_BLOCK 1
#define PTX_MARK "\n.target "
#define NEWEST_LLVM 40
#define OLDEST_LLVM 10

/* Oclgrind's binary is bitcode. PoCL's and Intel's hold it among other things, which LLVM must not be given. */
static GBytes *
find_bitcode (GBytes *binary)
{
  gsize size;
  const char *data = g_bytes_get_data (binary, &size);
  const char *start = memmem (data, size, BITCODE_MAGIC, strlen (BITCODE_MAGIC));
  if (start == NULL)
    return NULL;

  /* Bitcode is a row of blocks. Each has a word that says which it is, and then its length in words. */
  gsize offset = start - data, end = offset + strlen (BITCODE_MAGIC);
  for (guint32 words[2]; size - end >= sizeof words;)
    {
      memcpy (words, data + end, sizeof words);
      guint32 head = GUINT32_FROM_LE (words[0]);
      gsize length = sizeof words + sizeof *words * GUINT32_FROM_LE (words[1]);
      if ((head & 3) != ENTER_BLOCK || head >> 14 != 0 || length > size - end)
        break;
      end += length;
    }
  return g_bytes_new_from_bytes (binary, offset, end - offset);
}

static int
note_llvm (struct dl_phdr_info *info, size_t size, void *path)
{
  if (!g_pattern_match_simple ("*/libLLVM-*", info->dlpi_name) && !strstr (info->dlpi_name, "/libLLVM.so"))
    return 0;
  *(const char **) path = info->dlpi_name;
  return 1;
}

/* The LLVM that the driver has loaded is the one version that is sure to read its bitcode. */
static GBytes *
print_with_loaded_llvm (GBytes *bitcode)
{
  const char *path = NULL;
  void *llvm = dl_iterate_phdr (note_llvm, &path) ? dlopen (path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  if (llvm == NULL)
    return NULL;

  void *(*new_context) (void) = dlsym (llvm, "LLVMContextCreate");
  void *(*new_buffer) (const char *, size_t, const char *) = dlsym (llvm, "LLVMCreateMemoryBufferWithMemoryRangeCopy");
  int (*parse) (void *, void *, void **, char **) = dlsym (llvm, "LLVMParseBitcodeInContext");
  char *(*print) (void *) = dlsym (llvm, "LLVMPrintModuleToString");
  void (*free_text) (char *) = dlsym (llvm, "LLVMDisposeMessage");
  void (*free_buffer) (void *) = dlsym (llvm, "LLVMDisposeMemoryBuffer");
  void (*free_context) (void *) = dlsym (llvm, "LLVMContextDispose");

  GBytes *listing = NULL;
  if (new_context && new_buffer && parse && print && free_text && free_buffer && free_context)
    {
      void *context = new_context (), *module;
      void *buffer = new_buffer (g_bytes_get_data (bitcode, NULL), g_bytes_get_size (bitcode), "program");
      char *text = NULL;
      if (parse (context, buffer, &module, &text) == 0)
        {
          text = print (module);
          listing = g_bytes_new (text, strlen (text));
        }
      free_text (text);
      free_buffer (buffer);
      free_context (context);
    }
  dlclose (llvm);
  return listing;
}

static char *
find_disassembler (void)
{
  for (int version = NEWEST_LLVM; version >= OLDEST_LLVM; version--)
    {
      g_autofree char *name = g_strdup_printf ("llvm-dis-%d", version);
      char *path = g_find_program_in_path (name);
      if (path)
        return path;
    }
  return g_find_program_in_path ("llvm-dis");
}

/* The major version of the LLVM that wrote it, or 0. It is among the strings at the end, as in "21.1.0". */
static guint
read_producer (GBytes *bitcode)
{
  gsize size;
  const char *data = g_bytes_get_data (bitcode, &size);
  for (gsize at = size; at >= strlen ("21.1.0"); at--)
    {
      const char *text = data + at - strlen ("21.1.0");
      if (g_ascii_isdigit (text[0]) && g_ascii_isdigit (text[1]) && text[2] == '.' && g_ascii_isdigit (text[3])
          && text[4] == '.' && g_ascii_isdigit (text[5]))
        return 10 * g_ascii_digit_value (text[0]) + g_ascii_digit_value (text[1]);
    }
  return 0;
}

static GBytes *
print_with_disassembler (GBytes *bitcode, GError **error)
{
  g_autofree char *path = find_disassembler ();
  if (path == NULL)
    {
      refuse (error, _ ("The compiled code is LLVM bitcode. To read it, install llvm-dis: it is in the package llvm."));
      return NULL;
    }

  g_autoptr (GBytes) listing = NULL;
  g_autoptr (GSubprocess) process = g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                                                          | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                                                      error, path, NULL);
  if (process == NULL || !g_subprocess_communicate (process, bitcode, NULL, &listing, NULL, error))
    return NULL;
  if (g_subprocess_get_successful (process))
    return g_steal_pointer (&listing);

  guint version = read_producer (bitcode);
  if (version > 0)
    refuse (
        error,
        _ ("The driver's code is bitcode of LLVM %u, which %s cannot read. Install llvm-dis %u or later: it is in the package llvm-%u of Debian or apt.llvm.org, and in llvm-tools of conda-forge."),
        version, path, version, version);
  else
    refuse (error, _ ("%s cannot read this driver's bitcode. Install an LLVM that is as new as the driver's."), path);
  return NULL;
}

GBytes *
disassemble (GBytes *driver_binary, const char **language, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (driver_binary, &size);
  gsize length = size > 0 ? strnlen (data, size) : 0;

  *language = "ptx";
  if (length > 0 && memmem (data, length, PTX_MARK, strlen (PTX_MARK)))
    return g_bytes_new_from_bytes (driver_binary, 0, length);

  g_autoptr (GBytes) bitcode = size > 0 ? find_bitcode (driver_binary) : NULL;
  if (bitcode == NULL)
    {
      refuse (error, _ ("This driver gives its compiled code in a form that cannot be shown. NVIDIA's gives PTX; PoCL "
                        "and Oclgrind give LLVM IR."));
      return NULL;
    }

  *language = "llvm";
  GBytes *listing = print_with_loaded_llvm (bitcode);
  return listing ? listing : print_with_disassembler (bitcode, error);
}
