commands:
  agentdir.requests:
    description: List your open requests here; for admins, everyone's
    messages:
      none: There are no open requests.
      line: '#{id} {memberName}: {text}'
      line-with-images: '#{id} {memberName}: {text} (images: {count})'
  agentdir.requests.list:
    description: List your open requests here; for admins, everyone's
  agentdir.requests.withdraw:
    description: Withdraw a request by its number
    messages:
      withdrawn: 'Request #{id} is withdrawn.'
      unknown: Give a number that agentdir.requests shows.
      not-yours: Only its author or an admin can withdraw that request.
  agentdir.finish:
    description: End the work together until the next request
    messages:
      done: Finished. The agent changes nothing until someone makes a new request.
      done-with-rest: 'Your requests are withdrawn. The work goes on for others. Requests that stay open: {count}.'
      not-yours: Others still have open requests, so only an admin can finish.

agentdir:
  collaboration:
    'off': This agent keeps no requests. Its agent.acl has no collaboration block.
    next: 'Next:'
    full:
      member: 'That was not kept as a request: you have reached the limit of {perMember} open ones. agentdir.requests lists them, and agentdir.requests.withdraw takes one back.'
      channel: 'That was not kept as a request: this chat has reached its limit of {perChannel} open ones. Ask again when some are done.'
