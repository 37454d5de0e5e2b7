upload: Upload
choose-files: Choose files
choose-folder: Choose a folder
limits: Or drop them here. Up to {count} files at a time, of {size} each.
into: Into the folder (documents that the agent should search go in knowledge)
top: The agent's own folder
chosen: '{count} chosen, {size}: {names}'
hidden: 'Left out, since the name starts with a dot or is node_modules: {names}'
too-many: That is more than {count} files. Upload them in smaller lots.
too-large: It has more than {size}.
taken: 'Already there ({count}): {names}'
choices:
  replace: Replace
  keep-both: Keep both
  skip: Skip
replace-hint: Text that is replaced stays under Versions, and other files go to the trash.
start: Start upload
sending: Sending {path}
ended: Uploaded {count} of {total}.
failure: '{path}: {reason}'
unfinished: The upload stopped after {count} of {total} files. No file was written in part. Upload them again, and skip those that are there.
downloading: 'Downloading {path}: {percent}%'
