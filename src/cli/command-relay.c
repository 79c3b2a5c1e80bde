#include "cli/commands.h"
#include "protocol/link.h"
#include "protocol/relay.h"

int
command_relay (Invocation *invocation)
{
  if (!invocation_parse (invocation, NULL))
    return invocation->status;

  relay_run (link_read_patience (invocation->operands ? invocation->operands[0] : NULL), invocation->cancellable);
}
