commands:
  agentdir.recall:
    description: Take back the message of the bot's that you quote
    messages:
      no-quote: Quote the message of mine that I should take back.
      not-mine: This command takes back only my own messages.
      failed: The platform did not let me take it back. It may be too old.

agentdir:
  moderation:
    direct: I can do that only in a group.
    unsupported: I cannot manage members on this platform.
    no-right: I cannot do that, since I am not an admin of this group.
    discord:
      mute: I cannot do that. I need the permission Timeout Members, and a role above theirs.
      unmute: I cannot do that. I need the permission Timeout Members, and a role above theirs.
      kick: I cannot do that. I need the permission Kick Members, and a role above theirs.
      recall: I cannot do that. I need the permissions Manage Messages and Read Message History here.
      members: I cannot list the members. My operator must switch on the Server Members intent.
  log:
    moderation-failed: '{agent}: "{action}" failed in {channel}: {reason}'
    recall-failed: 'A message of the bot could not be taken back in {channel}: {reason}'
    unattended-rate: '{agent}: "{action}" was not done to {memberId} in {channel}, since the {perHour} unattended actions of this hour are used up.'
