#include "engine/build-log/diagnostic.h"

const char *
severity_get_name (Severity severity)
{
  static const char *const names[] = {
    [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_NOTE] = "note"
  };
  return names[severity];
}

Diagnostic *
diagnostic_new (Severity severity, const SourceFile *file, guint line, guint column, const char *message)
{
  Diagnostic *self = g_new0 (Diagnostic, 1);

  self->severity = severity;
  self->message = g_utf8_make_valid (message, -1);
  if (file != NULL)
    {
      self->path = g_strdup (file->path);
      self->file = g_strdup (file->name);
      self->line = line;
      self->column = line > 0 ? column : 0;
    }
  return self;
}

void
diagnostic_free (Diagnostic *self)
{
  if (self == NULL)
    return;
  g_free (self->path);
  g_free (self->file);
  g_free (self->message);
  g_free (self->excerpt);
  g_free (self->hint);
  g_clear_pointer (&self->folded, g_ptr_array_unref);
  g_free (self);
}

char *
diagnostic_to_string (const Diagnostic *self)
{
  GString *text = g_string_new (self->file);

  if (self->line > 0)
    g_string_append_printf (text, ":%u", self->line);
  if (self->column > 0)
    g_string_append_printf (text, ":%u", self->column);
  g_string_append_printf (text, "%s%s: %s", text->len > 0 ? ": " : "", severity_get_name (self->severity),
                          self->message);
  return g_string_free (text, FALSE);
}
