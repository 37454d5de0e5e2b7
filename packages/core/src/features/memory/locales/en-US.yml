commands:
  agentdir.memory:
    description: Show what the agent has noted about you here
    options:
      channel: Show the notes about this channel
    messages:
      none: There are no notes.
  agentdir.memory.list:
    description: Show what the agent has noted about you here
    options:
      channel: Show the notes about this channel
  agentdir.memory.forget:
    description: Erase one of your notes by its number, or "all"
    options:
      channel: Erase notes about this channel (admins)
    messages:
      admins-only: Only an admin can erase the channel's notes.
      which: Give a number that agentdir.memory shows, or "all".
      erased: 'Notes erased: {count}'
