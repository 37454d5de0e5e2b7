_errors:
  outside: '"{path}" is not a path inside the agent''s folder. Write it like skills/dice.md.'
  link-outside: '"{path}" is a link that leaves the agent''s folder, or leads to a hidden file.'
  hidden: '"{path}" cannot be edited here: names that start with a dot, and node_modules, are left alone.'
  bad-name: '"{path}" is not a name that every system can hold. Use / between folders, and avoid \ < > : " | ? *, a dot or space at the end, and names such as CON.'
  too-long: The name "{path}" is too long.
  too-deep: Folders may be nested {limit} deep at most.
  missing: There is no "{path}". It may have been moved or deleted.
  exists: '"{path}" exists already. Pick another name, or rename that one first.'
  other-case: '"{path}" differs from "{other}" only in case, and Windows and macOS would take them for one.'
  under-file: '"{path}" cannot be, since a part of that path is a file and not a folder.'
  into-itself: The folder "{path}" cannot move into itself.
  not-a-file: '"{path}" is not an ordinary file.'
  not-editable: '"{path}" is not text, or is too large to edit here.'
  not-text: What is saved to "{path}" must be text.
  too-large: A file that is saved here may have {mebibytes} MiB at most.
  denied: The bot may not access "{path}" ({reason}). Check its permissions, and whether another program holds it.
  full: The disk is full, so "{path}" was not written.
  failed: The file system refused "{path}" ({reason}).
  not-in-trash: That is no longer in the trash.
  no-script: The agent "{agent}" has no script "{name}".
  no-version: That version of "{path}" is no longer kept.
  too-large-to-send: '"{path}" has more than {mebibytes} MiB, which is the most that is uploaded or downloaded here.'
