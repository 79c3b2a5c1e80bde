#include "opcl/private.h"

struct _OpclSampler
{
  GObject parent_instance;
  OpclContext *context;
  cl_sampler handle;
};

G_DEFINE_FINAL_TYPE (OpclSampler, opcl_sampler, G_TYPE_OBJECT)

static void
opcl_sampler_finalize (GObject *object)
{
  OpclSampler *self = OPCL_SAMPLER (object);

  clReleaseSampler (self->handle);
  g_object_unref (self->context);
  G_OBJECT_CLASS (opcl_sampler_parent_class)->finalize (object);
}

static void
opcl_sampler_class_init (OpclSamplerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = opcl_sampler_finalize;
}

static void
opcl_sampler_init (OpclSampler *self)
{
}

/**
 * opcl_sampler_new:
 * @context: an open context
 * @normalized: whether coordinates run from 0 to 1
 * @addressing: (type guint32): what lies outside the image, such as `CL_ADDRESS_CLAMP_TO_EDGE`
 * @filter: (type guint32): `CL_FILTER_NEAREST` or `CL_FILTER_LINEAR`
 * @error: return location for an error
 *
 * Makes a sampler, for opcl_kernel_set_sampler().
 *
 * Returns: (transfer full): a new sampler
 */
OpclSampler *
opcl_sampler_new (OpclContext *context, gboolean normalized, cl_addressing_mode addressing, cl_filter_mode filter,
                  GError **error)
{
  g_return_val_if_fail (OPCL_IS_CONTEXT (context), NULL);

  if (!opcl_context_check_open (context, error))
    return NULL;

  cl_int status;
  cl_sampler handle = clCreateSampler (opcl_context_get_handle (context), !!normalized, addressing, filter, &status);
  if (!opcl_check (status, "clCreateSampler", error))
    return NULL;

  OpclSampler *self = g_object_new (OPCL_TYPE_SAMPLER, NULL);
  self->context = g_object_ref (context);
  self->handle = handle;
  return self;
}

OpclContext *
opcl_sampler_get_context (OpclSampler *self)
{
  return self->context;
}

/**
 * opcl_sampler_get_handle:
 * @self: an #OpclSampler
 *
 * Gives the `cl_sampler`, for raw OpenCL calls.
 *
 * Returns: (type gpointer) (transfer none): the handle
 */
cl_sampler
opcl_sampler_get_handle (OpclSampler *self)
{
  g_return_val_if_fail (OPCL_IS_SAMPLER (self), NULL);

  return self->handle;
}
