agentdir:
  webhook:
    address: 'Webhook {name}: POST to {address}'
    local: "- GitHub needs a public address. Forward this path to the bot, and set the server plugin's selfUrl."
    no-server: "Webhook {name} can receive nothing: Koishi's server plugin is not listening."
    no-secret: "- It refuses everything until {variable} is set, on the console's Access page or in .env."
    taken: '- Last good request, {time}: {why}'
    refused: '- Last refused, {time}: {why}'
    answers:
      accepted: Stored, to be posted as soon as the bot can speak.
      ping: The address and the secret are right.
      repeat: This delivery was received before, and is not posted again.
      unwanted: The webhook's "events" do not include this one.
      unreadable: The body is cut off, is not UTF-8, or is not the JSON that it claims to be.
      unsigned: The request has neither X-Hub-Signature-256 nor a bearer token. Give the sender the secret.
      wrong-secret: The signature or token does not match. Both sides need the same secret.
      unapproved: The bot's operator has not approved this webhook.
      unknown: No agent has a webhook at this address.
      too-large: The body is larger than 1 MiB.
      compressed: The body must be sent without Content-Encoding.
      too-fast: More deliveries came in a minute than the webhook's "per_minute" allows.
      failed: The delivery could not be stored. The bot's log says why.
      unready: The agent has not loaded.
      no-secret: The webhook's secret is not set on the bot.
      nowhere: The webhook has no channel to post in. Bind the agent to one, or name it in "channels".
      full: The last 15 minutes' deliveries fill the 16 MiB that a webhook may store.
  log:
    webhook-refused: '{agent}: the webhook {name} refused a request. {why}'
    webhook-missed: '{agent}: {count} deliveries to the webhook {name} were not posted in {channel}, where the bot was offline, muted or behind for too long.'
    webhook-no-server: "{agent}: its webhooks can receive nothing until Koishi's server plugin is on."
