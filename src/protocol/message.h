/* Messages: the C structs that travel between the engine and its helper processes, and the one codec for all of them.
 *
 * A message is a plain struct, followed by a MESSAGE() that lists the fields to send and their limits:
 *
 *   typedef struct
 *   {
 *     char *name;
 *     LIST_OF (double) times;
 *   } Lap;
 *   MESSAGE (Lap, FIELD (name), LIST (times, .limit = 100))
 *
 * A message from message_new() or message_unpack() owns all that its fields point to, and is freed by g_autoptr(). One
 * that is only sent may also live on the stack and borrow. A NULL field is sent as an empty value. */

#pragma once

#include <gio/gio.h>

/* A typed array within a message. LIST_ADD() appends a zeroed item and gives its address, which the next one moves.
 * LIST_SET() replaces a list of numbers by a copy of @count of them. */
#define LIST_OF(Type)                                                                                                  \
  struct                                                                                                               \
  {                                                                                                                    \
    Type *items;                                                                                                       \
    guint len;                                                                                                         \
  }
#define LIST_ADD(list) ((__typeof__ ((list).items)) message_list_add (&(list), sizeof *(list).items))
#define LIST_SET(list, numbers, count)                                                                                 \
  (g_free ((list).items), (list).len = (count), (list).items = g_memdup2 (numbers, (list).len * sizeof *(list).items))
gpointer message_list_add (gpointer list, gsize item_size);

typedef struct MessageType MessageType;
typedef struct Channel Channel; /* see channel.h */

typedef struct
{
  const char *name;
  gsize offset, size; /* for a list, the size is that of one item */
  char kind;          /* as FIELD_KIND() gives it; or 'b' for a gboolean, or 'r' for a struct */
  gboolean is_list;
  const MessageType *(*get_struct_type) (void);

  /* The most items of a list, or of each list of tuples within a GVariant; 0 is 65,536. */
  gsize limit;
  gboolean is_raw;          /* a string that need not be UTF-8, such as a path; any other is made valid */
  gboolean is_optional;     /* a string that arrives as NULL if it is empty */
  const char *variant_type; /* of a GVariant; NULL is "a{sv}", and "v" is any */
} MessageField;

struct MessageType
{
  gsize size;
  const MessageField *fields; /* the last has no name */
};

/* clang-format off */
#define FIELD_KIND(value) _Generic (value, int: 'i', guint: 'u', gint64: 'x', guint64: 't', double: 'd', \
  guint64 *: '3' /* an array of three */, char *: 's', const char *: 's', char **: 'S', GBytes *: 'B', GVariant *: 'v')
#define FIELD_ROW(name, value, ...) { #name, G_STRUCT_OFFSET (Self, name), sizeof (__typeof__ (value)), __VA_ARGS__ }
#define SELF ((Self *) NULL)

/* The rows of a MESSAGE(). What follows the name sets the options of MessageField. */
#define FIELD(name, ...) FIELD_ROW (name, SELF->name, FIELD_KIND (SELF->name), __VA_ARGS__)
#define FLAG(name) FIELD_ROW (name, SELF->name, 'b')
#define STRUCT(name, Type) FIELD_ROW (name, SELF->name, 'r', FALSE, Type##_message_type)
#define LIST(name, ...) FIELD_ROW (name, *SELF->name.items, FIELD_KIND (*SELF->name.items), TRUE, __VA_ARGS__)
#define STRUCTS(name, Type, ...) FIELD_ROW (name, *SELF->name.items, 'r', TRUE, Type##_message_type, __VA_ARGS__)

#define MESSAGE(Type, ...) \
  static inline const MessageType *Type##_message_type (void) \
  { \
    typedef Type Self; \
    static const MessageField fields[] = { __VA_ARGS__, { NULL } }; \
    static const MessageType type = { sizeof (Self), fields }; \
    return &type; \
  } \
  G_DEFINE_AUTOPTR_CLEANUP_FUNC (Type, message_unref)
/* clang-format on */

/* A zeroed message, which any thread may share. */
#define message_new(Type) ((Type *) message_new_of_type (Type##_message_type ()))
gpointer message_new_of_type (const MessageType *type);
gpointer message_ref (gpointer message);
void message_unref (gpointer message);

/* Gives a floating tuple with one value for each field. */
GVariant *message_pack (const MessageType *type, gconstpointer message);

/* Fails if @value is of another type. If it @is_untrusted, it also fails for a list or a text past its limit, and for a
 * double, always a time or a rate, that is negative, not a number or absurd. The reader still checks indexes, and the
 * keys and types within a dictionary. */
gpointer message_unpack (const MessageType *type, GVariant *value, gboolean is_untrusted, GError **error);

/* Gives FALSE, with the error for a worker's reply that makes no sense. @flaw is a sentence. */
gboolean message_refuse (const char *flaw, GError **error);

/* A floating string, made valid UTF-8; empty for NULL. */
GVariant *variant_from_text (const char *text);

/* For a call that takes or gives nothing. */
typedef struct
{
  gboolean unused; /* D-Bus has no empty tuple */
} EmptyMessage;
MESSAGE (EmptyMessage, FLAG (unused))

/* Calls in one lane are answered in turn, on that lane's thread. */
typedef enum
{
  LANE_JOBS,
  LANE_QUERIES,  /* answered while a job runs */
  LANE_PARALLEL, /* each of these gets a thread of its own */
  N_LANES
} CallLane;

/* One thing that a helper can be asked. */
typedef struct
{
  const char *name;
  const MessageType *(*get_request_type) (void), *(*get_reply_type) (void);
  CallLane lane;
  gboolean is_untrusted; /* its reply is held to the limits */
} HelperCall;

/* For a row of a table of calls: defines call_NAME, which helper_ask() takes, and declares serve_NAME(), which the
 * helper's program defines. That fills in the zeroed @reply, or fails. */
#define DECLARE_CALL(name, Request, Reply, ...)                                                                        \
  G_GNUC_UNUSED static const HelperCall call_##name = { #name, Request##_message_type, Reply##_message_type,           \
                                                        __VA_ARGS__ };                                                 \
  gboolean serve_##name (Channel *channel, Request *request, Reply *reply, GError **error);
