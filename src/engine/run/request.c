#include "engine/run/request.h"

static void
context_free (Context *self)
{
  g_clear_pointer (&self->device, device_unref);
  g_clear_pointer (&self->unsaved, g_hash_table_unref);
  g_free ((char *) self->device_query);
  g_free (self);
}

static Context *
context_copy (const Context *self)
{
  Context *copy = g_memdup2 (self, sizeof *self);
  copy->device = self->device ? device_ref (self->device) : NULL;
  copy->device_query = g_strdup (self->device_query);
  copy->unsaved = self->unsaved ? g_hash_table_ref (self->unsaved) : NULL;
  return copy;
}

Request *
request_new (Goal goal, const Context *context, const Experiment *experiment)
{
  Request *self = g_new (Request, 1);
  *self = (Request){ goal, context_copy (context ?: &(Context){ .timeout = REQUEST_DEFAULT_TIMEOUT }),
                     experiment_copy (experiment) };
  return self;
}

Request *
request_copy (const Request *self, Device *device)
{
  Request *copy = g_memdup2 (self, sizeof *self);
  Context context = *self->context;
  context.device = device;
  copy->context = context_copy (&context);
  copy->experiment = experiment_copy (self->experiment);
  copy->build.sources = self->build.sources ? sources_ref (self->build.sources) : NULL;
  copy->plan.like = self->plan.like ? plan_ref (self->plan.like) : NULL;
  copy->check.plan = self->check.plan ? plan_ref (self->check.plan) : NULL;
  copy->plan.until = g_strdup (self->plan.until);
  return copy;
}

void
request_free (Request *self)
{
  context_free ((Context *) self->context);
  experiment_free (self->experiment);
  g_clear_pointer (&self->build.sources, sources_unref);
  g_clear_pointer (&self->plan.like, plan_unref);
  g_clear_pointer (&self->check.plan, plan_unref);
  g_free (self->plan.until);
  g_free (self);
}

void
request_set_context (Request *self, const Context *context)
{
  Context *old = (Context *) self->context;
  self->context = context_copy (context);
  context_free (old);
}

void
request_set_device (Request *self, Device *device)
{
  Context context = *self->context;
  context.device = device;
  request_set_context (self, &context);
}

GHashTable *
unsaved_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
}
