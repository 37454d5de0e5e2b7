agentdir:
  handoff:
    admins:
      for-member: '{who} needs a person: {question}'
      unasked: 'A person is needed: {question}'
    operators:
      for-member: '{agent} needs a person in {channel}, for {who}: {question}'
      unasked: '{agent} needs a person in {channel}: {question}'
  log:
    handoff:
      no-admins: 'cannot list the admins of {channel}, so the operators are called: {reason}'
      not-told: 'cannot tell the operator {user} that a person is needed: {reason}'
      nobody: 'no admin or operator could be reached (see the setting operators). {text}'
