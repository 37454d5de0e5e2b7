import { shallowReactive, shallowRef } from 'vue'

const PREFIX = 'agentdir/draft/1/'

/** Unsaved text, and the revision of the file that it started from. */
export interface Draft {
  text: string
  revision: string
}

/**
 * By `<agent>/<path>`. The console reloads the page when it reconnects, so drafts are also in the
 * session storage. That is each tab's own, so two tabs cannot write over each other's.
 */
const drafts = shallowReactive(new Map(storedDrafts()))

/** Whether the browser has refused to store the latest draft, which a reload would then lose. */
export const isStorageFull = shallowRef(false)

function storedDrafts(): [string, Draft][] {
  return Object.entries(sessionStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, json]) => [key.slice(PREFIX.length), JSON.parse(json)])
}

export function draftOf(agent: string, path: string): Draft | undefined {
  return drafts.get(`${agent}/${path}`)
}

export function draftPaths(agent: string): string[] {
  const keys = [...drafts.keys()].filter((key) => key.startsWith(`${agent}/`))
  return keys.map((key) => key.slice(agent.length + 1))
}

export function keepDraft(agent: string, path: string, draft: Draft): void {
  drafts.set(`${agent}/${path}`, draft)
  try {
    sessionStorage.setItem(`${PREFIX}${agent}/${path}`, JSON.stringify(draft))
    isStorageFull.value = false
  } catch {
    isStorageFull.value = true
  }
}

export function dropDraft(agent: string, path: string): void {
  drafts.delete(`${agent}/${path}`)
  sessionStorage.removeItem(`${PREFIX}${agent}/${path}`)
}

/** What `path` is called after the file or folder `from` has become `to`. */
export function renamed(path: string, from: string, to: string): string {
  return `${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : path
}

export function renameDrafts(agent: string, from: string, to: string): void {
  for (const path of draftPaths(agent)) {
    const draft = draftOf(agent, path)!
    dropDraft(agent, path)
    keepDraft(agent, renamed(path, from, to), draft)
  }
}

export function moveFileDrafts(agent: string, newName: string): void {
  for (const path of draftPaths(agent)) {
    keepDraft(newName, path, draftOf(agent, path)!)
    dropDraft(agent, path)
  }
}

/** Closing the tab ends its session storage. */
export function warnOfDrafts(event: BeforeUnloadEvent): void {
  if (drafts.size > 0) event.preventDefault()
}
