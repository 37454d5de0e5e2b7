_config:
  allowWithoutLogin: Serve the page although the auth plugin is off. Whoever can reach the console can then read every chat and run any code on this machine.
