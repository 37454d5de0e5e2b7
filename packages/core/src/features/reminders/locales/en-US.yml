commands:
  agentdir.reminders:
    description: List your reminders here; for admins, everyone's
    messages:
      none: There are no reminders.
      line: '#{id} {time}, {repeat}, {memberName}: {text}'
      paused-line: '#{id} paused by the operator, {repeat}, {memberName}: {text}'
      repeats:
        once: once
        daily: daily
        weekdays: Monday to Friday
        weekly: weekly
        monthly: monthly
  agentdir.reminders.list:
    description: List your reminders here; for admins, everyone's
  agentdir.reminders.cancel:
    description: Cancel a reminder by its number
    messages:
      cancelled: Cancelled.
      unknown: Give a number that agentdir.reminders shows.
      not-yours: Only its owner or an admin can cancel that reminder.

agentdir:
  reminder:
    due: '⏰ {text}'
    late: '⏰ {text} (was due at {time})'
  log:
    reminder-missed: '{agent}: reminder {id} in {channel} could not be sent for a week, and was passed over.'

_errors:
  no-reminder: That reminder has been sent or cancelled.
  unserved: The agent no longer serves that channel, or no longer has reminders.
