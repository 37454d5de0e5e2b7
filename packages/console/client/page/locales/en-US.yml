title: Agents
denied:
  log-in: Log in
  retry: Try again
  no-auth:
    title: This page needs a login
    text: It edits files and runs code, and without the auth plugin anyone who reaches the console could do the same. Turn on the auth plugin, or allowWithoutLogin in the settings of agentdir-console.
  foreign-origin:
    title: This address is not known to be the bot's
    text: Without a login, the page works only at localhost, at an IP address, or at the selfUrl set in the server plugin. That keeps other sites from using it through your browser.
  unauthorized:
    title: Log in as an operator
    text: This page is for users with authority 4 or more.
login:
  hint: "Koishi's form is in Chinese. On its first tab, type your name (admin, at first) and below it your password, and press Enter."
  wrong: The name or the password is wrong.
  wait: Too many wrong passwords. Try again in a minute.
