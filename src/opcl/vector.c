#include "opcl/private.h"

struct _OpclVector
{
  OpclBuffer parent_instance;
  OpclElementType type;
  gsize length;
};

G_DEFINE_FINAL_TYPE (OpclVector, opcl_vector, OPCL_TYPE_BUFFER)

static void
opcl_vector_class_init (OpclVectorClass *klass)
{
  OPCL_MEM_OBJECT_CLASS (klass)->kind = "vector";
}

static void
opcl_vector_init (OpclVector *self)
{
}

/**
 * opcl_vector_new:
 * @context: an open context
 * @type: of the elements
 * @length: the number of elements
 * @elements: (nullable): @length elements to copy in; without them the vector holds zeros
 * @error: return location for an error
 *
 * Makes a vector that kernels can read and write.
 *
 * Returns: (transfer full): a new buffer that counts in elements
 */
OpclVector *
opcl_vector_new (OpclContext *context, OpclElementType type, gsize length, gconstpointer elements, GError **error)
{
  g_autoptr (OpclVector) self = g_object_new (OPCL_TYPE_VECTOR, NULL);
  static const cl_double2 zero;
  gsize element_size = opcl_element_type_get_size (type);
  gsize size;

  self->type = type;
  self->length = length;
  if (!opcl_elements_multiply (length, element_size, &size, error)
      || !opcl_buffer_allocate (OPCL_BUFFER (self), context, CL_MEM_READ_WRITE, size, elements, error)
      || (elements == NULL && !opcl_buffer_fill (OPCL_BUFFER (self), 0, size, &zero, element_size, error)))
    return NULL;
  return g_steal_pointer (&self);
}

/**
 * opcl_vector_get_element_type:
 * @self: an #OpclVector
 *
 * Gives the type that the vector was made with.
 *
 * Returns: the type of the elements
 */
OpclElementType
opcl_vector_get_element_type (OpclVector *self)
{
  g_return_val_if_fail (OPCL_IS_VECTOR (self), OPCL_CHAR);

  return self->type;
}

/**
 * opcl_vector_get_length:
 * @self: an #OpclVector
 *
 * Counts the vector's elements.
 *
 * Returns: the number of elements
 */
gsize
opcl_vector_get_length (OpclVector *self)
{
  g_return_val_if_fail (OPCL_IS_VECTOR (self), 0);

  return self->length;
}

/**
 * opcl_vector_read: (skip)
 * @self: an #OpclVector
 * @first: the first element of the vector to read
 * @elements: where they go
 * @count: how many to read, or %OPCL_ALL
 * @error: return location for an error
 *
 * Reads elements.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_vector_read (OpclVector *self, gsize first, gpointer elements, gsize count, GError **error)
{
  g_return_val_if_fail (OPCL_IS_VECTOR (self), FALSE);

  gsize size = opcl_element_type_get_size (self->type);
  return opcl_elements_check_range (self->length, first, &count, error)
         && opcl_buffer_read (OPCL_BUFFER (self), first * size, elements, count * size, error);
}

/**
 * opcl_vector_write: (skip)
 * @self: an #OpclVector
 * @first: the first element of the vector to write
 * @elements: where they come from
 * @count: how many to write, or %OPCL_ALL
 * @error: return location for an error
 *
 * Writes elements.
 *
 * Returns: whether it succeeded
 */
gboolean
opcl_vector_write (OpclVector *self, gsize first, gconstpointer elements, gsize count, GError **error)
{
  g_return_val_if_fail (OPCL_IS_VECTOR (self), FALSE);

  gsize size = opcl_element_type_get_size (self->type);
  return opcl_elements_check_range (self->length, first, &count, error)
         && opcl_buffer_write (OPCL_BUFFER (self), first * size, elements, count * size, error);
}
