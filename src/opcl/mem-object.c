#include "opcl/private.h"

typedef struct
{
  OpclContext *context;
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
  g_clear_object (&priv->context);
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
 * @handle: (transfer full): memory made in @context; released if the call fails
 * @error: return location for an error
 *
 * Gives a derived kind its memory, and puts it on the context's list. Kinds of buffer can use opcl_buffer_allocate().
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_mem_object_adopt (OpclMemObject *self, OpclContext *context, cl_mem handle, GError **error)
{
  g_return_val_if_fail (OPCL_IS_MEM_OBJECT (self) && get_private (self)->context == NULL, FALSE);
  g_return_val_if_fail (OPCL_IS_CONTEXT (context) && handle != NULL, FALSE);

  OpclMemObjectPrivate *priv = get_private (self);
  gsize size;

  if (!opcl_context_check_open (context, error)
      || !opcl_check (clGetMemObjectInfo (handle, CL_MEM_SIZE, sizeof size, &size, NULL), "clGetMemObjectInfo", error))
    {
      clReleaseMemObject (handle);
      return FALSE;
    }

  priv->context = g_object_ref (context);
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
  if (priv->context != NULL)
    opcl_context_release (priv->context, &priv->allocation);
}

gboolean
opcl_mem_object_check_alive (OpclMemObject *self, GError **error)
{
  OpclMemObjectPrivate *priv = get_private (self);

  if (priv->context != NULL && !opcl_context_check_open (priv->context, error))
    return FALSE;
  return priv->allocation.handle != NULL
         || opcl_fail (error, CL_INVALID_MEM_OBJECT, _ ("The memory object was destroyed. Make a new one."));
}

/**
 * opcl_mem_object_get_handle:
 * @self: an #OpclMemObject
 *
 * Returns: (transfer none) (nullable): the handle, or %NULL once the object is destroyed or its context closed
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
 * Returns: (transfer none): the context that the object was made in
 */
OpclContext *
opcl_mem_object_get_context (OpclMemObject *self)
{
  g_return_val_if_fail (OPCL_IS_MEM_OBJECT (self), NULL);

  return get_private (self)->context;
}

/**
 * opcl_mem_object_get_size:
 * @self: an #OpclMemObject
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
  g_return_if_fail (OPCL_IS_MEM_OBJECT (self) && get_private (self)->context != NULL);

  opcl_context_relabel (get_private (self)->context, &get_private (self)->allocation, label);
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

  OpclMemObjectPrivate *priv = get_private (self);

  if (!opcl_mem_object_check_alive (self, error))
    return FALSE;
  device = opcl_context_choose_device (priv->context, device, error);
  if (device == NULL || (priv->device != NULL && priv->device != device && !opcl_device_finish (priv->device, error)))
    return FALSE;

  priv->device = device;
  return TRUE;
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
 * Returns: (transfer none) (nullable): the queue for the object's transfers
 */
cl_command_queue
opcl_mem_object_get_queue (OpclMemObject *self, GError **error)
{
  g_return_val_if_fail (OPCL_IS_MEM_OBJECT (self), NULL);

  OpclMemObjectPrivate *priv = get_private (self);

  if (!opcl_mem_object_set_device (self, priv->device, error))
    return NULL;
  return opcl_context_get_queue (priv->context, priv->device, error);
}
