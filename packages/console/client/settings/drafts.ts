import type { SettingChange } from 'koishi-plugin-agentdir'
import { shallowReactive } from 'vue'

const STORAGE_KEY = 'agentdir/settings/1'

/** The changes that are not saved yet, by setting. */
export type Draft = Record<string, SettingChange>

/** By form. They are in the session storage too, since the console reloads when it reconnects. */
const drafts = shallowReactive(
  new Map<string, Draft>(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]')),
)

export function draftOf(form: string): Draft {
  return drafts.get(form) ?? {}
}

export function keepDraft(form: string, draft: Draft): void {
  if (Object.keys(draft).length > 0) drafts.set(form, draft)
  else drafts.delete(form)
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...drafts]))
  } catch {
    // The storage is full. The draft lasts until a reload, which is warned of.
    sessionStorage.removeItem(STORAGE_KEY)
  }
}

/** Without a new name, they are dropped. */
export function moveSettingDrafts(agent: string, newName?: string): void {
  for (const [form, draft] of [...drafts]) {
    const [owner, channel] = JSON.parse(form)
    if (owner !== agent) continue
    keepDraft(form, {})
    if (newName) keepDraft(JSON.stringify([newName, channel]), draft)
  }
}

export function warnOfUnsavedSettings(event: BeforeUnloadEvent): void {
  if (drafts.size > 0) event.preventDefault()
}
