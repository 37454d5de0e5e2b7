sharing:
  cannot-read: 'Cannot read {source}: {reason}'
  cannot-write: 'Cannot install into {path}: {reason}'
  bad-zip: The zip cannot be read ({reason}). It may be incomplete, or have a password.
  damaged: '"{path}" in the zip is damaged, or has a password. Get the zip again, or unpack it yourself.'
  outside: The entry "{path}" would leave the folder, so the archive is refused.
  link: '"{path}" is a link or a special file. Put an ordinary file or folder in its place.'
  bad-path: '"{path}" is not a name that every system can hold. Rename it.'
  twice: '"{path}" is there twice, perhaps in upper and lower case. Rename one.'
  too-large: That is too large. The limits are {mebibytes} MiB, packed or unpacked, and {files} files.
  no-git: A URL needs git, which is not installed. Install it, or download a zip and install that.
  git-slow: git did not finish within {seconds} seconds. Download a zip and install that.
  git-failed: 'git could not fetch the repository: {reason}'
  nothing: Found no agent (a folder with instructions.md) and no skill (a folder with SKILL.md).
  several: 'There are several items. Choose one with --pick:'
  no-such-item: 'There is no item "{pick}". Choose one with --pick:'
  item-agent: '- {folder} (agent)'
  item-skill: '- {folder} (skill)'
  invalid: 'Nothing was written, because of these problems:'
  bad-name: '"{name}" cannot name an agent. Give --name up to 40 letters, digits and single hyphens.'
  which-agent: 'This is a skill. Say with --name which agent gets it. {root} has: {agents}'
  broken-agent: '{path} does not load as an agent. See why with agentdir check.'
  exists: '{path} already exists, and is left as it is. --update replaces it and keeps a backup.'
  other-case: '"{name}" differs from "{other}" only in case, and Windows and macOS would take them for one. Choose another name.'
  name-bound: A binding names "{name}", so it would start to answer at once. Choose another --name, or accept that with --update.
  name-trusted: '"{name}" is listed under "trusted", which approves all that it asks for. Choose another --name, or accept that with --update.'
  secrets: 'Nothing was exported, because these lines seem to hold a key or password: {places}. Remove each, or write env("NAME") in agent.acl and set that variable.'
  left-out: 'Left out: {paths}'
  asks: '{name} asks to:'
  asks-nothing: '{name} asks for nothing outside its sandbox.'
  dry-run: '{name} can be installed as {path}. Nothing was installed.'
  installed: Installed {name} as {path}.
  backup: The earlier version is kept as {backup}.
  unapproved: None of that is approved, whatever was approved under this name before. To allow it, send "agentdir.approve {name}" as an operator.
  trusted: 'WARNING: "{name}" is listed under "trusted", so all of that is approved at once.'
  bound: A binding names "{name}", so it answers in those channels at once.
  unbound: Installing binds no channel. To use it in one, send "agentdir.bind {name}" there as an operator.
  skill-live: '{agent} uses the skill from its next message, with the bindings and approvals that it has.'
  not-git: That is not a git URL. One begins with https://, ssh:// or git://, or looks like git@host:path.
  staged-gone: The upload or download is no longer kept. Choose the file or URL again.
  staged-bad-name: '"{name}" cannot name an agent. Use up to 40 letters, digits and underscores, with hyphens between words.'
  staged-which-agent: This is a skill. Choose the agent that gets it.
  staged-exists: '{path} already exists, and is left as it is. Choose another name, or agree to replace it.'
  staged-name-bound: A binding names "{name}", so it would start to answer at once. Choose another name, or agree to that.
  staged-name-trusted: '"{name}" is listed under "trusted", which approves all that it asks for. Choose another name, or agree to that.'
