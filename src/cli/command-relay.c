#include "cli/commands.h"
#include "protocol/link.h"
#include "protocol/relay.h"

int
command_relay (Invocation *invocation)
{
  int status;
  if (!invocation_parse (invocation, &status))
    return status;

  relay_run (link_read_patience (invocation->operands ? invocation->operands[0] : NULL), invocation->cancellable);
}
