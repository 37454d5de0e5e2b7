studio:
  files:
    missing: Attach the file to the command, or send the command as a reply to the message that holds it.
    refused: That is not a link that I may open. Upload the file to this chat.
    large: The file is larger than {kib} KiB.
    late: The download took more than {seconds} seconds. Try again.
    status: The file's link answered with status {status}. It may have expired, so upload the file again.
    redirects: The file's link redirects too often.
    failed: The file could not be downloaded. The bot's log has the cause.
    unsent: The platform did not accept {name}. The bot's log has the cause.
    unsupported: Bots cannot send files on this platform, so {name} was not sent.
  thread:
    busy: The studio is busy. Try again in a moment.
    stopped: The studio was stopped before it had finished.
    failed: The studio could not finish that. The bot's log has the cause.
