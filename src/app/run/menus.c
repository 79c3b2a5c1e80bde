#include "app/run/menus.h"

#include <glib/gi18n.h>

#include "app/project/typed-values.h"
#include "app/run/edits.h"
#include "app/run/form.h"
#include "app/run/spec-editor.h"
#include "engine/experiment/pipeline.h"

static const struct
{
  const char *label, *kind, *detail;
} fills[] = {
  { N_ ("_Zeros"), "zeros", "" },   { N_ ("One _Value"), "fill", ":1" }, { N_ ("Counting _Up"), "iota", "" },
  { N_ ("_Random"), "random", "" }, { N_ ("Formul_a"), "expr", ":i*i" },
};

typedef struct
{
  const char *label, *spec;
} Preset;

static const Preset samplers[] = {
  { N_ ("_Nearest Pixel"), "sampler:nearest" },
  { N_ ("_Linear"), "sampler:linear" },
  { N_ ("Linear, _Repeating, from 0 to 1"), "sampler:linear,repeat,normalized" },
};

static const Preset image_formats[] = {
  { N_ ("Empty Image, RGBA _8-Bit"), "rgba-unorm8" },
  { N_ ("Empty Image, RGB_A Float"), "rgba-float" },
  { N_ ("Empty Image, _Grey Float"), "r-float" },
};

static GMenu *
add_section (GMenu *menu, const char *label)
{
  g_autoptr (GMenu) section = g_menu_new ();
  g_menu_append_section (menu, label, G_MENU_MODEL (section));
  return section;
}

static void
add_item (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static void
add_edit (GMenu *menu, const char *label, const char *verb, const char *kind, const char *subject)
{
  add_item (menu, label, EDIT_ACTION, g_variant_new ("(sss)", verb, kind, subject));
}

/* A label with @name in place of its "%s"; the name's underscores are not mnemonics. */
static char *
make_label (const char *pattern, const char *name)
{
  g_autoptr (GString) escaped = g_string_new (name);
  GString *label = g_string_new (pattern);
  g_string_replace (escaped, "_", "__", 0);
  g_string_replace (label, "%s", escaped->str, 1);
  return g_string_free (label, FALSE);
}

static void
add_named_edit (GMenu *menu, const char *pattern, const char *verb, const char *kind, const char *subject)
{
  g_autofree char *label = make_label (pattern, subject);
  add_edit (menu, label, verb, kind, subject);
}

static void
add_spec (GMenu *menu, const char *label, const char *spec)
{
  add_item (menu, label, "field.set", g_variant_new_string (spec));
}

static void
add_loop_edits (GMenu *menu, const Experiment *experiment, const char *step)
{
  g_auto (GStrv) loops = pipeline_list (experiment, GROUP_LOOP);
  g_autofree char *own = pipeline_find_loop (experiment, step);

  if (own)
    {
      add_edit (menu, _ ("Take Step _Out of Loop"), "leave", "loop", own);
      add_edit (menu, _ ("Rena_me Loop…"), "rename", "loop", own);
    }
  else
    add_edit (menu, _ ("Repeat Step in a _New Loop"), "add", "loop", "");
  for (char **loop = loops; *loop; loop++)
    {
      if (g_strcmp0 (*loop, own) != 0)
        add_named_edit (menu, _ ("Put Step _into Loop “%s”"), "join", "loop", *loop);
      add_named_edit (menu, _ ("Remove Loop “%s”"), "remove", "loop", *loop);
    }
}

GMenuModel *
menu_new_for_pipeline (StudioProject *project, const char *step)
{
  const Experiment *experiment = project->doc->experiment;
  g_auto (GStrv) steps = steps_list (experiment);
  GMenu *menu = g_menu_new ();

  GMenu *section = add_section (menu, NULL);
  add_edit (section, _ ("Add _Step"), "add", "step", "");
  add_edit (section, _ ("Add _Buffer…"), "add", "buffer", "");
  add_edit (section, _ ("Add _Param…"), "add", "param", "");

  if (steps[1])
    {
      section = add_section (menu, NULL);
      if (!g_str_equal (steps[0], step))
        add_edit (section, _ ("Move Step _Earlier"), "move", "earlier", "");
      if (!g_str_equal (steps[g_strv_length (steps) - 1], step))
        add_edit (section, _ ("Move Step _Later"), "move", "later", "");
      add_edit (section, _ ("_Rename Step…"), "rename", "step", "");
      add_edit (section, _ ("Remo_ve Step"), "remove", "step", "");
    }
  add_loop_edits (add_section (menu, NULL), experiment, step);
  return G_MENU_MODEL (menu);
}

static void
add_fills (GMenu *menu, const char *shape)
{
  for (guint i = 0; i < G_N_ELEMENTS (fills); i++)
    {
      g_autofree char *spec = g_strconcat (fills[i].kind, ":", shape, fills[i].detail, NULL);
      add_item (menu, _ (fills[i].label), "field.fill", g_variant_new_string (spec));
    }
  add_item (menu, _ ("_File…"), "field.choose-file", NULL);
}

static void
add_samplers (GMenu *menu)
{
  for (guint i = 0; i < G_N_ELEMENTS (samplers); i++)
    add_spec (menu, _ (samplers[i].label), samplers[i].spec);
}

static void
add_images (GMenu *menu, const char *shape)
{
  for (guint i = 0; i < G_N_ELEMENTS (image_formats); i++)
    {
      g_autofree char *spec = g_strdup_printf ("image:%s:zeros:%s", image_formats[i].spec, shape);
      add_spec (menu, _ (image_formats[i].label), spec);
    }
}

static void
add_values (GMenu *menu, const Experiment *experiment, const char *step)
{
  g_auto (GStrv) params = pipeline_list (experiment, GROUP_PARAMS);
  g_autofree char *loop = pipeline_find_loop (experiment, step);

  add_spec (menu, "_0", "0");
  add_spec (menu, "_1", "1");
  if (loop)
    add_spec (menu, _ ("The Loop’s _Index"), "{" PLAN_LOOP_INDEX "}");
  for (char **param = params; *param; param++)
    {
      g_autofree char *label = make_label (_ ("Param “%s”"), *param);
      g_autofree char *spec = g_strdup_printf ("{%s}", *param);
      add_spec (menu, label, spec);
    }
}

static void
add_buffer_choices (GMenu *menu, StudioProject *project, const char *step, const Parameter *parameter)
{
  g_autoptr (GPtrArray) names = form_list_buffers (project, step);
  for (guint i = 0; i < names->len; i++)
    add_named_edit (menu, _ ("Use _Buffer “%s”"), "bind", parameter->name, names->pdata[i]);
}

static void
add_part_edits (GMenu *menu, const FieldInfo *info)
{
  if (info->section == SECTION_PARAMS)
    {
      add_edit (menu, _ ("Rena_me Param…"), "rename", "param", info->field->key);
      add_edit (menu, _ ("Rem_ove Param"), "remove", "param", info->field->key);
    }
  else if (field_equal (*info->field, buffer_field (info->field->name, BUFFER_DATA)))
    {
      add_edit (menu, _ ("Rena_me Buffer…"), "rename", "buffer", info->field->name);
      add_edit (menu, _ ("Rem_ove Buffer"), "remove", "buffer", info->field->name);
    }
  else
    add_spec (menu, _ ("_Clear"), "");
}

GMenuModel *
menu_new_for_field (StudioProject *project, const char *step, const FieldInfo *info)
{
  const Parameter *parameter = info->parameter;
  const char *spec = experiment_get (project->doc->experiment, *info->field) ?: info->placeholder ?: "";
  g_autofree char *own_shape = spec_editor_find_shape (spec), *usual_shape = form_suggest_shape (project, step);
  const char *shape = own_shape ?: usual_shape;
  GMenu *menu = g_menu_new ();
  GMenu *specs = add_section (menu, NULL);

  if (info->takes_file)
    add_fills (specs, shape);
  else if (parameter && parameter->address == ADDRESS_LOCAL)
    add_spec (specs, _ ("_Local Memory"), "local:64");
  else if (parameter && parameter->object == OBJECT_SAMPLER)
    add_samplers (specs);
  else if (parameter)
    add_values (specs, project->doc->experiment, step);

  if (own_shape)
    add_item (specs, _ ("Change the _Size"), "field.fill", g_variant_new_string (spec));
  if (parameter && info->takes_file)
    {
      if (parameter->is_pointer && !info->required)
        add_spec (specs, _ ("_Null Pointer"), "null");
      if (parameter->object == OBJECT_IMAGE && !info->required)
        add_images (add_section (menu, NULL), shape);
      add_buffer_choices (add_section (menu, NULL), project, step, parameter);
    }
  add_part_edits (add_section (menu, NULL), info);
  return G_MENU_MODEL (menu);
}
