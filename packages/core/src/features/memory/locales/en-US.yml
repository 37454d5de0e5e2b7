commands:
  agentdir.memory:
    description: Show what the agent has noted about you here
    options:
      channel: Show the notes about this channel
      page: Which page to show
    messages:
      none: There are no notes.
  agentdir.memory.list:
    description: Show what the agent has noted about you here
    options:
      channel: Show the notes about this channel
      page: Which page to show
  agentdir.memory.forget:
    description: Erase one of your notes by its number, or "all"
    options:
      channel: Erase notes about this channel (admins)
    messages:
      admins-only: Only an admin can erase the channel's notes.
      which: Give a number that agentdir.memory shows, or "all".
      erased: 'Notes erased: {count}'
  agentdir.memory.all:
    description: Show or erase all that is kept about you, in every chat
    options:
      erase: Erase it, for good
      page: Which page to show
    messages:
      kept: 'Kept about you in all chats: notes {notes}, reminders {reminders}, values saved by scripts {state}.'
      in-private: Only what comes from this group is listed here. Send this command in a direct chat to see the rest.
      to-erase: 'To erase all of these for good, scores and progress in games included: agentdir.memory.all -e'
      erased: 'Erased in all chats: notes {notes}, reminders {reminders}, values saved by scripts {state}.'
      besides: >-
        This command cannot erase the chat history, the bot's log of its turns, or the count of tokens that you used:
        they expire as the operator has set. Nor can it erase what a group shares (notes about the channel, requests,
        documents, scripts' files and shared values) or backups. Ask the bot's operator about those.
      note: 'Note ({agent}, {channel}): {text}'
      reminder: 'Reminder ({agent}, {channel}): {text} ({time})'
      state: 'Script value ({agent}): {key} = {value}'
agentdir:
  memory:
    page: Page {page} of {pages}. For the next, send the command with -p {next}
_errors:
  no-note: There is no such note. It may have been corrected or erased; list the notes again.
  bad-note: A note must have 1 to {max} characters.
