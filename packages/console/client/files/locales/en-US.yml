tab: Files
files: Files
loading: Loading…
pick: Pick a file to edit it.
no-files: No files
filter: Find a file
more: '{count} more. Search to find them.'
new-file: New file
new-folder: New folder
rename-path: Rename {path}
download: Download
download-path: Download {path}
remove-path: Delete {path}
remove: Delete
removed: Deleted {path}
undo: Undo
path: Path
path-hint: A path within the agent's folder. Folders on the way are created.
ok: OK
cancel: Cancel
save: Save
discard: Discard changes
saved: Saved
unsaved: Not saved
not-utf8: This file is in GBK, UTF-16 or another encoding. Saving turns it into UTF-8, and keeps the original in the trash.
storage-full: The browser has no room for this draft. Save it before the page reloads.
closed:
  missing: There is no such file. It may have been moved or deleted.
  binary: This file is not text, or has an unknown encoding, so it cannot be edited here.
  too-large: This file is too large to edit here.
conflict:
  changed: This file was changed elsewhere while you edited it. You can merge by hand in your version. Whichever you choose, the other stays under Versions.
  deleted: This file was deleted or moved while you edited it. Your text is still here.
  not-text: This file was replaced by one that cannot be edited here. If you discard your text, it stays under Versions.
  mine: Your version
  theirs: The version on disk
  keep-mine: Save mine
  take-disk: Use the one on disk
  create: Create it again
picture:
  broken: This picture cannot be shown. It may be damaged, or of another kind than its name says.
versions:
  title: Versions
  hint: The last 20 versions of each text file are kept, up to 32 MiB for the agent. Restoring one keeps the present one.
  none: No version of this file has been kept yet.
  saved: '{time} · saved here'
  disk: '{time} · found on disk, and replaced'
  discarded: '{time} · typed here, never saved'
  current: '{label} (now on disk)'
  mine: Now
  theirs: The chosen version
  restore: Restore this version
  kept: Your text is kept under Versions.
serving:
  latest: The agent loads, with these problems
  earlier: These files do not load. The last good version is still serving, but only until the bot restarts.
  none: The agent cannot start until these errors are mended.
remove-agent: Delete agent
remove-agent-question: Move "{agent}" to the trash? Its channels get no answers until you restore it or bind another agent.
agent-removed: Deleted "{agent}". You can restore it under "Deleted agents".
trash:
  title: Trash
  agents: Deleted agents
  hint: Items stay for 30 days, unless the trash fills up sooner.
  empty: The trash is empty.
  restore: Restore
  deleted: Deleted {time}
  replaced: Earlier version, replaced {time}
