#include "engine/assist/answers.h"

#include "engine/explain/requirements.h"

#define SPAN_FIELDS(span) &(span).start.line, &(span).start.column, &(span).end.line, &(span).end.column

static GArray *
array_new (guint element_size, gpointer clear)
{
  GArray *array = g_array_new (FALSE, FALSE, element_size);
  g_array_set_clear_func (array, clear);
  return array;
}

static void
text_edit_clear (TextEdit *self)
{
  g_free (self->text);
}

static int
compare_last_first (gconstpointer first, gconstpointer second)
{
  const TextPlace *a = &((const TextEdit *) first)->span.start, *b = &((const TextEdit *) second)->span.start;
  return a->line != b->line ? (int) (b->line - a->line) : (int) (b->column - a->column);
}

static void
problem_free (gpointer data)
{
  Problem *self = data;
  diagnostic_free (self->diagnostic);
  g_array_unref (self->edits);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

static Problem *
problem_new (const Sources *sources, GVariant *entry)
{
  Problem *self = g_new0 (Problem, 1);
  guint severity;
  TextPlace place;
  const char *path, *message;
  g_autoptr (GVariantIter) edits = NULL;
  g_variant_get (entry, "(u^&ay(uu)(uuuu)&sa((uuuu)s))", &severity, &path, &place.line, &place.column,
                 SPAN_FIELDS (self->span), &message, &edits);

  /* A header that a macro names is not among the sources. */
  g_autofree char *name = g_filename_display_basename (path);
  const SourceFile other = { (char *) path, name }, *file = *path ? &other : NULL;
  for (guint i = 0; i < sources->files->len; i++)
    if (g_str_equal (((SourceFile *) sources->files->pdata[i])->path, path))
      file = sources->files->pdata[i];

  self->diagnostic = diagnostic_new (severity, file, place.line, place.column, message);
  self->notes = g_ptr_array_new_with_free_func (problem_free);
  self->edits = array_new (sizeof (TextEdit), text_edit_clear);
  for (TextEdit edit; g_variant_iter_next (edits, "((uuuu)s)", SPAN_FIELDS (edit.span), &edit.text);)
    g_array_prepend_val (self->edits, edit);
  g_array_sort (self->edits, compare_last_first);
  return self;
}

GPtrArray *
problems_new (const Sources *sources, const Device *device, GVariant *reply)
{
  GPtrArray *problems = g_ptr_array_new_with_free_func (problem_free);
  g_autoptr (GVariant) entries = g_variant_get_child_value (reply, 0);
  Problem *parent = NULL;

  for (gsize i = 0; i < g_variant_n_children (entries); i++)
    {
      g_autoptr (GVariant) entry = g_variant_get_child_value (entries, i);
      Problem *problem = problem_new (sources, entry);
      requirements_explain (problem->diagnostic, sources, device);
      if (parent && problem->diagnostic->severity == SEVERITY_NOTE)
        g_ptr_array_add (parent->notes, problem);
      else
        g_ptr_array_add (problems, parent = problem);
    }
  return problems;
}

Completions *
completions_new (GVariant *reply)
{
  Completions *self = g_new (Completions, 1);
  self->reply = g_variant_get_child_value (reply, 0);
  self->items = g_array_new (FALSE, FALSE, sizeof (Completion));

  gsize size;
  const char *packed = g_variant_get_fixed_array (self->reply, &size, 1);
  for (gsize at = 0; at < size;)
    {
      Completion item = { .kind = packed[at], .name = packed + at + 1 };
      item.detail = item.name + strlen (item.name) + 1;
      at = item.detail + strlen (item.detail) + 1 - packed;
      g_array_append_val (self->items, item);
    }
  return self;
}

void
completions_free (Completions *self)
{
  g_array_unref (self->items);
  g_variant_unref (self->reply);
  g_free (self);
}

Hover *
hover_new (GVariant *reply)
{
  Hover *self = g_new (Hover, 1);
  g_variant_get (reply, "((uuuu)sss)", SPAN_FIELDS (self->span), &self->signature, &self->explanation, &self->layout);
  return self;
}

void
hover_free (Hover *self)
{
  g_free (self->signature);
  g_free (self->explanation);
  g_free (self->layout);
  g_free (self);
}

Definition *
definition_new (GVariant *reply)
{
  Definition *self = g_new (Definition, 1);
  g_variant_get (reply, "((^ayuu))", &self->path, &self->place.line, &self->place.column);
  if (*self->path == '\0')
    g_clear_pointer (&self->path, g_free);
  return self;
}

void
definition_free (Definition *self)
{
  g_free (self->path);
  g_free (self);
}

static const ElementType *
read_element_type (GVariant *entry, const char *name)
{
  g_autoptr (GVariantIter) list = NULL;
  guint64 size, offset;
  if (!g_variant_lookup (entry, "size", "t", &size) || !g_variant_lookup (entry, "components", "a(sut)", &list))
    return element_type_from_name (name);

  g_autoptr (GArray) components = g_array_new (FALSE, FALSE, sizeof (Component));
  for (Component component; g_variant_iter_next (list, "(&sut)", &component.name, &component.scalar, &offset);)
    {
      component.offset = offset;
      g_array_append_val (components, component);
    }
  return element_type_get_struct (name, size, (Component *) (gpointer) components->data, components->len);
}

static ResolvedParameter
read_parameter (GVariant *entry)
{
  ResolvedParameter self = { 0 };
  const char *type = "", *address = "";
  g_variant_lookup (entry, "name", "s", &self.name);
  g_variant_lookup (entry, "type", "&s", &type);
  g_variant_lookup (entry, "address", "&s", &address);
  g_variant_lookup (entry, "pointer", "b", &self.is_pointer);
  g_variant_lookup (entry, "const", "b", &self.is_const);
  g_variant_lookup (entry, "object", "u", &self.object);
  g_variant_lookup (entry, "access", "u", &self.access);
  g_variant_lookup (entry, "written", "s", &self.written);
  g_variant_lookup (entry, "assertions", "s", &self.assertions);
  g_variant_lookup (entry, "obstacle", "s", &self.obstacle);

  for (Address each = ADDRESS_PRIVATE; each <= ADDRESS_LOCAL; each++)
    if (g_str_equal (address, address_get_name (each)))
      self.address = each;
  self.type_name = g_strconcat (type, self.is_pointer ? "*" : "", NULL);
  if (self.obstacle == NULL && self.object == OBJECT_NONE)
    self.type = read_element_type (entry, type);
  return self;
}

static void
resolved_parameter_clear (ResolvedParameter *self)
{
  g_free (self->name);
  g_free (self->type_name);
  g_free (self->obstacle);
  g_free (self->written);
  g_free (self->assertions);
}

static void
signature_clear (Signature *self)
{
  g_free (self->name);
  g_array_unref (self->parameters);
}

GArray *
signatures_new (GVariant *reply)
{
  GArray *signatures = array_new (sizeof (Signature), signature_clear);
  g_autoptr (GVariantIter) kernels = NULL;
  GVariantIter *parameters;
  const char *name;
  guint unit;

  g_variant_get (reply, "(a(suaa{sv}))", &kernels);
  while (g_variant_iter_loop (kernels, "(&suaa{sv})", &name, &unit, &parameters))
    {
      Signature signature = { g_strdup (name), array_new (sizeof (ResolvedParameter), resolved_parameter_clear), unit };
      for (GVariant *entry; g_variant_iter_loop (parameters, "@a{sv}", &entry);)
        {
          ResolvedParameter parameter = read_parameter (entry);
          g_array_append_val (signature.parameters, parameter);
        }
      g_array_append_val (signatures, signature);
    }
  return signatures;
}
