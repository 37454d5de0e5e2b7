_errors:
  conflict.change: 'Conflict: "{who}" changed "{name}" ("{summary}"), so it is at revision {revision}, not {read}. Nothing was changed. Read it again, and adapt your change.'
  conflict.undo: 'Conflict: "{who}" undid a step of "{name}" ("{summary}"), so it is at revision {revision}, not {read}. Nothing was changed. Read it again, and adapt your change.'
  conflict.redo: 'Conflict: "{who}" redid a step of "{name}" ("{summary}"), so it is at revision {revision}, not {read}. Nothing was changed. Read it again, and adapt your change.'
  conflict.discard: 'Conflict: "{who}" discarded a step of "{name}" ("{summary}"), so it is at revision {revision}, not {read}. Nothing was changed. Read it again, and adapt your change.'
  conflict.delete: 'Conflict: there is no "{name}" at revision {read}; it was deleted, or never made. Nothing was changed. Read it again; a new document starts from revision 0.'
  missing: 'There is no document "{name}". There are: {names}'
  none: There are no documents here.
  undone: Every step of "{name}" was undone, so it is empty.
  lost: The content of "{name}" is missing from the database. Undo its last step, or delete it.
  bad-name: A document's name has up to 40 letters, digits, "_", "-" and ".", and starts with neither of the last two.
  bad-revision: Give the revision that you read, a whole number; 0 for a new document.
  bad-json: 'This document holds JSON, and that is not JSON: {reason}'
  too-large: A document may have {max} bytes; this has {size}.
  other-kind: '"{name}" is a document of the kind "{kind}", and cannot be changed this way.'
  bridges-only: 'The agent can change "{name}" only through its plugin''s bridge. Nothing was changed.'
  unknown-kind: The plugin for documents of the kind "{kind}" is not running.
  nothing-to-undo: '"{name}" has no step left to undo.'
  nothing-to-redo: '"{name}" has no undone step to redo.'
  not-a-step: Revision {revision} of "{name}" is not a step that can be discarded. Undo instead.
  full.count: A channel may have {max} documents. An admin can delete one with agentdir.document.delete.
  full.here: This channel's documents may take {max} MiB. An admin can delete one with agentdir.document.delete.
  full.everywhere: The bot has no room left for documents. Its operator can free some with agentdir.document.clear, or raise documents.maxMegabytes.
  over: The work was stopped, so nothing was changed.
  no-agent: No agent serves this channel.
  paused: The agent is paused here.
  refused: That was not permitted.
  no-offer: Nothing is waiting to be published. Ask the agent to prepare it.
  which-offer: 'Send one of these: {choices}'
  not-sent: The platform did not confirm the post. If it did not arrive, send the command again.

agentdir:
  log:
    documents-expiring: '{agent} has told {channel} that its unused documents will be deleted in {days} days. The setting is documents.keepDays.'
    documents-unwarned: '{agent} could not warn {channel} about its unused documents, so they are kept. agentdir.document.clear deletes them.'
    documents-expired: 'Unused documents of {agent} in {channel} that were deleted: {count}'
  documents:
    expiring: 'Nobody has used these documents for a long time, so they will be deleted in {days} days: {names}. To keep them, send agentdir.document'
    info: '{name} ({kind}), revision {revision}, last changed by {who}'
    done-change: '{name} is now at revision {revision}.'
    done-undo: 'Undone: {summary}. {name} is now at revision {revision}.'
    done-redo: 'Redone: {summary}. {name} is now at revision {revision}.'
    done-delete: '{name} is deleted.'
    ask: 'Revision {revision} of {name} is ready. To post it here, send this within {minutes} minutes: agentdir.publish {name} {revision}'
    published: '{who} published {name}, revision {revision}.'
    published-no-file: '{who} published {name}, revision {revision}. The bot cannot send files on this platform, so {file} is left out.'
    file-failed: 'The platform did not take {file}. To try again, ask the agent to prepare it once more.'

commands:
  agentdir.document:
    description: List the documents here, or show one
  agentdir.document.show:
    description: List the documents here, or show one
  agentdir.document.history:
    description: Show the steps of a document that can be undone
    messages:
      step: '{revision}. {who}: {summary}'
      undone: '{revision}. {who}: {summary} (undone)'
  agentdir.document.set:
    description: Replace the text of a document
    messages:
      usage: Give the name, the revision that you saw (0 for a new document) and the text.
  agentdir.document.delete:
    description: Delete a document and its steps for good
  agentdir.document.usage:
    description: Show which agents and chats take the most room for documents
    messages:
      none: No documents are stored.
      line: '{agent} {channel}: {size} KiB'
      more: 'Smaller ones: {count}'
  agentdir.document.clear:
    description: Delete an agent's documents in one chat, or in all, for good
    messages:
      which: Give an agent and a chat as agentdir.document.usage lists them. For every chat of that agent, write "all".
      done: 'Documents deleted: {count}'
  agentdir.undo:
    description: Undo a document's last step
  agentdir.redo:
    description: Make an undone step again
  agentdir.publish:
    description: Publish the revision that the agent has prepared
