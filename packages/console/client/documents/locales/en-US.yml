tab: Documents
hint: The agent searches the files in its folder knowledge, such as Markdown, PDF, Word and Excel. Drop some here to add them.
stale: The agent's files do not load, so new documents are neither listed nor searched. Mend the errors under Files.
reading: Reading…
none: No documents yet.
read: '{size} of text is searched'
unread: Nothing in it is searched
show: Show what was read
cut: This is only the beginning. All of it is searched.
more: Show more ({count} left)
search:
  title: Try a search
  hint: The passages that the agent finds for these words. Search by meaning is not tried here, so this costs nothing.
  start: Search
  weak: Weak match
  nothing: Nothing was found. Try the words that the documents use.
