name: Name
left-out: 'Left out: {names}'
create:
  title: New agent
  text: It starts as a small working agent, with instructions, a script and a test for you to change.
  rule: Also its folder's name. Up to 40 letters, digits and underscores, with hyphens between words.
  submit: Create
install:
  button: Install
  title: Install an agent or a skill
  choose: Choose a file
  kinds: Or drop one here. It can be a zip, a skill's .md, a character card (.png, .json or .charx) or a ChatLuna preset (.yml).
  url: Or a git URL
  fetch: Fetch
  limits: At most {mebibytes} MiB, packed or unpacked, and {files} files. You see what it is before anything is installed.
  too-large: '{name} is larger than {mebibytes} MiB.'
  reading: Reading it. A repository can take up to two minutes…
  review: Review and install
  pick: There are several. Install this one
  owner: Give the skill to
  choose-owner: Choose an agent
  agent: Agent
  skill: Skill
  files: Files ({n})
  asks-nothing: It asks for nothing outside its sandbox.
  asks: 'It asks for the following. All of it stays off until you approve it:'
  asks-trusted: 'It asks for the following, and gets all of it at once:'
  skill-live: '{agent} uses the skill from its next message, with the approvals that it has.'
  agree: Install it all the same
  risks:
    existed: This replaces the agent {name}. A backup is kept in the folder .backups, and its approvals no longer apply.
    skill-existed: This replaces the skill {name}. A backup is kept in the folder .backups.
    bound: A binding names {name}, so it answers in those channels at once.
    trusted: '{name} is listed under "trusted", so all that it asks for is approved without you.'
export:
  button: Export
  done: '{agent} was exported'
  refused: '{agent} was not exported'
  variables: 'Whoever installs it has to set these, whose values are not in the zip: {names}'
