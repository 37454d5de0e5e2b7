agentdir:
  log:
    no-sticker: '{agent} has no sticker for "{wish}", so none was sent. Add one, or add these words to stickers/descriptions.txt.'
    no-room-for-sticker: 'The sticker "{wish}" of {agent} was not sent, because the reply has had all its messages.'
    no-reaction: '{agent} did not react with "{wish}". That takes an emoji, a message to answer, Discord or a OneBot group, and reactions = true in the block replies.'
    mark-failed: '{agent} could not send the sticker or reaction "{wish}": {reason}'
