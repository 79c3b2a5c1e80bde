#include "opcl/private.h"

typedef struct
{
  OpclDevice *device; /* NULL until it is set or a transfer picks the first */
  OpclAllocation allocation;
} OpclMemObjectPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (OpclMemObject, opcl_mem_object, G_TYPE_OBJECT)

static OpclMemObjectPrivate *
get_private (OpclMemObject *self)
{
  return opcl_mem_object_get_instance_private (self);
}

static void
opcl_mem_object_finalize (GObject *object)
{
  OpclMemObject *self = OPCL_MEM_OBJECT (object);
  OpclMemObjectPrivate *priv = get_private (self);

  opcl_mem_object_destroy (self);
  g_clear_object (&priv->allocation.context);
  g_free (priv->allocation.info.label);
  G_OBJECT_CLASS (opcl_mem_object_parent_class)->finalize (object);
}

static void
opcl_mem_object_class_init (OpclMemObjectClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = opcl_mem_object_finalize;
  klass->kind = "memory";
}

static void
opcl_mem_object_init (OpclMemObject *self)
{
}

/**
 * opcl_mem_object_adopt:
 * @self: a new instance of a derived class
 * @context: an open context
 * @handle: (type gpointer) (transfer full): memory made in @context; released if the call fails
 * @error: return location for an error
 *
 * Gives a derived kind its memory, and puts it on the context's list. Kinds of buffer can use opcl_buffer_allocate().
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_mem_object_adopt (OpclMemObject *self, OpclContext *context, cl_mem handle, GError **error)
{
  g_return_val_if_fail (OPCL_IS_MEM_OBJECT (self) && get_private (self)->allocation.context == NULL, FALSE);
  g_return_val_if_fail (OPCL_IS_CONTEXT (context) && handle != NULL, FALSE);

  OpclMemObjectPrivate *priv = get_private (self);
  gsize size;

  if (!opcl_context_check_open (context, error)
      || !opcl_check (clGetMemObjectInfo (handle, CL_MEM_SIZE, sizeof size, &size, NULL), "clGetMemObjectInfo", error))
    {
      clReleaseMemObject (handle);
      return FALSE;
    }

  priv->allocation.context = g_object_ref (context);
  priv->allocation.handle = handle;
  priv->allocation.info.kind = OPCL_MEM_OBJECT_GET_CLASS (self)->kind;
  priv->allocation.info.size = size;
  opcl_context_track (context, &priv->allocation);
  return TRUE;
}

/**
 * opcl_mem_object_destroy:
 * @self: an #OpclMemObject
 *
 * Frees the memory and takes it off the context's list now, whoever holds the object; dropping the last reference does
 * the same. Using the object afterwards, or a kernel that it is bound to, gives an error.
 */
void
opcl_mem_object_destroy (OpclMemObject *self)
{
  g_return_if_fail (OPCL_IS_MEM_OBJECT (self));

  OpclMemObjectPrivate *priv = get_private (self);
  if (priv->allocation.context != NULL)
    opcl_context_release (priv->allocation.context, &priv->allocation);
}

const OpclAllocation *
opcl_mem_object_get_allocation (OpclMemObject *self, GError **error)
{
  const OpclAllocation *allocation = &get_private (self)->allocation;

  /* Closing a context takes every handle. */
  if (allocation->handle != NULL)
    return allocation;
  if (allocation->context == NULL || opcl_context_check_open (allocation->context, error))
    opcl_fail (error, CL_INVALID_MEM_OBJECT, _ ("The memory object was destroyed. Make a new one."));
  return NULL;
}

gboolean
opcl_mem_object_move (OpclMemObject *self, OpclDevice *device, GError **error)
{
  OpclMemObjectPrivate *priv = get_private (self);

  if (priv->device != device && priv->device != NULL && !opcl_device_finish (priv->device, error))
    return FALSE;
  priv->device = device;
  return TRUE;
}

cl_command_queue
opcl_mem_object_choose_queue (OpclMemObject *self, GError **error)
{
  OpclMemObjectPrivate *priv = get_private (self);

  if (priv->device == NULL)
    priv->device = opcl_context_choose_device (priv->allocation.context, NULL, error);
  return priv->device != NULL ? opcl_context_get_queue (priv->allocation.context, priv->device, error) : NULL;
}

/**
 * opcl_mem_object_get_handle:
 * @self: an #OpclMemObject
 *
 * Gives the `cl_mem`, for raw OpenCL calls.
 *
 * Returns: (type gpointer) (transfer none) (nullable): the handle, or %NULL once the object is destroyed or its context
 *   closed
 */
cl_mem
opcl_mem_object_get_handle (OpclMemObject *self)
{
  g_return_val_if_fail (OPCL_IS_MEM_OBJECT (self), NULL);

  return get_private (self)->allocation.handle;
}

/**
 * opcl_mem_object_get_context:
 * @self: an #OpclMemObject
 *
 * Gives the object's context, which may since have been closed.
 *
 * Returns: (transfer none): the context that the object was made in
 */
OpclContext *
opcl_mem_object_get_context (OpclMemObject *self)
{
  g_return_val_if_fail (OPCL_IS_MEM_OBJECT (self), NULL);

  return get_private (self)->allocation.context;
}

/**
 * opcl_mem_object_get_size:
 * @self: an #OpclMemObject
 *
 * Gives the size that the driver told when the object was made.
 *
 * Returns: the size in bytes
 */
gsize
opcl_mem_object_get_size (OpclMemObject *self)
{
  g_return_val_if_fail (OPCL_IS_MEM_OBJECT (self), 0);

  return get_private (self)->allocation.info.size;
}

/**
 * opcl_mem_object_get_label:
 * @self: an #OpclMemObject
 *
 * Gives what opcl_mem_object_set_label() was last given.
 *
 * Returns: (transfer none) (nullable): the label
 */
const char *
opcl_mem_object_get_label (OpclMemObject *self)
{
  g_return_val_if_fail (OPCL_IS_MEM_OBJECT (self), NULL);

  return get_private (self)->allocation.info.label;
}

/**
 * opcl_mem_object_set_label:
 * @self: an #OpclMemObject
 * @label: (nullable): a name for the object in the context's list
 *
 * Sets the label.
 */
void
opcl_mem_object_set_label (OpclMemObject *self, const char *label)
{
  g_return_if_fail (OPCL_IS_MEM_OBJECT (self) && get_private (self)->allocation.context != NULL);

  opcl_context_relabel (get_private (self)->allocation.context, &get_private (self)->allocation, label);
}

/**
 * opcl_mem_object_set_device:
 * @self: an #OpclMemObject
 * @device: (nullable): one of the context's devices; %NULL for the first
 * @error: return location for an error
 *
 * Chooses whose queue the object's transfers go through. Launching a kernel does this for the objects bound to it.
 * Queues are not ordered among themselves, so a change of device waits for the one before.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_mem_object_set_device (OpclMemObject *self, OpclDevice *device, GError **error)
{
  g_return_val_if_fail (OPCL_IS_MEM_OBJECT (self), FALSE);

  const OpclAllocation *allocation = opcl_mem_object_get_allocation (self, error);

  device = allocation != NULL ? opcl_context_choose_device (allocation->context, device, error) : NULL;
  return device != NULL && opcl_mem_object_move (self, device, error);
}

OpclDevice *
opcl_mem_object_get_device (OpclMemObject *self)
{
  return get_private (self)->device;
}

/**
 * opcl_mem_object_get_queue:
 * @self: an #OpclMemObject
 * @error: set if the object is destroyed or its context closed
 *
 * Gives the `cl_command_queue` of the object's device, for raw OpenCL calls.
 *
 * Returns: (type gpointer) (transfer none): the queue for the object's transfers
 */
cl_command_queue
opcl_mem_object_get_queue (OpclMemObject *self, GError **error)
{
  g_return_val_if_fail (OPCL_IS_MEM_OBJECT (self), NULL);

  return opcl_mem_object_get_allocation (self, error) != NULL ? opcl_mem_object_choose_queue (self, error) : NULL;
}
