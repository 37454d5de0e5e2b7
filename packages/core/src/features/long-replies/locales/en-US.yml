agentdir:
  log:
    long-replies:
      split: '{agent} has long = "{form}", but a long answer on {platform} is sent as ordinary messages. {reason} This is told once.'
      no-bundles: Only OneBot has forwarded bundles. Use "image" here.
      refused: The platform did not take it.
      no-room: The reply had fewer messages left than it has pictures.
      no-font: 'This machine has no font for: {detail}. Install one. On Debian or Ubuntu: apt install fontconfig fonts-noto-cjk fonts-noto-color-emoji.'
      too-long: It has more than {detail} characters.
      too-many-pages: It would take more than {detail} pictures.
      too-slow: It was not drawn within {detail} seconds.
      not-drawn: 'The library sharp could not draw it: {detail}.'
