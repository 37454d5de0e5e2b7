agentdir:
  draw:
    used-up: Today's pictures are used up. Try again tomorrow.
    over-budget: Today's budget is used up. Try again tomorrow.
    no-room: There is no room for more pictures in this reply.
    no-model: Drawing is not set up on this bot.
    moderated: The image service will not draw that.
    late: The picture took too long. Try again later.
    too-large: The picture was too large to send.
    not-sent: The picture could not be sent here.
    failed: The picture could not be made. Try again later.
  log:
    picture-no-model: '{agent} cannot draw. Set imageModel in the settings of agentdir-host. ({reason})'
    picture-moderated: 'The image service refused a picture of {agent} for the member {member}. The ledger has the prompt. ({reason})'
    picture-late: 'A picture of {agent} took too long. Raise modelTimeout, or use a faster imageModel. ({reason})'
    picture-too-large: 'A picture of {agent} was too large. Ask for a smaller size or for JPEG in the body of the image model, under the setting models. ({reason})'
    picture-not-sent: 'A picture of {agent} was made, and the platform did not take it: {reason}'
    picture-failed: '{agent} could not make a picture: {reason}'
