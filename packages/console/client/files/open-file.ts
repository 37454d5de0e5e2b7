import type { FileContent, SaveResult } from 'koishi-plugin-agentdir'
import { computed, type ComputedRef, type Ref, ref, shallowRef, watch } from 'vue'
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import { attempt } from '../shared/work'
import { draftOf, dropDraft, keepDraft } from './drafts'

export interface OpenFile {
  isLoaded: Ref<boolean>
  error: Ref<string | undefined>
  /** As last seen. Absent when there is no such file. */
  disk: Ref<FileContent | undefined>
  diskText: ComputedRef<string | undefined>
  /** What the editor shows: the draft, or else what is on disk. */
  text: ComputedRef<string | undefined>
  isChanged: ComputedRef<boolean>
  isSaving: Ref<boolean>
  /** Whether the file is no longer the one that the draft started from. */
  hasConflict: ComputedRef<boolean>
  edit(text: string): void
  /** Gives the draft up. It stays among the file's versions. */
  discard(): Promise<void>
  restore(revision: string): Promise<void>
  save(): Promise<void>
  /** Settles a conflict for the draft. What is on disk stays among the versions. */
  overwrite(): Promise<void>
}

/** Follows one file on disk, and keeps the operator's changes to it apart until they are saved. */
export function useOpenFile(agent: string, path: string): OpenFile {
  const disk = shallowRef<FileContent>()
  const isLoaded = ref(false)
  const isSaving = ref(false)
  const draft = computed(() => draftOf(agent, path))
  const diskText = computed(() => (disk.value?.kind === 'text' ? disk.value.text : undefined))
  const hasConflict = computed(
    () => !isSaving.value && !!draft.value && draft.value.revision !== disk.value?.revision,
  )
  const drop = (): void => dropDraft(agent, path)
  let saves = 0
  let queue = Promise.resolve()

  const { data, error, refresh } = useLive(['files'], async () => {
    const savesBefore = saves
    return { content: await call('readFile', agent, path), savesBefore }
  })
  watch(data, (read) => {
    // A reading that overlaps a save may show either side of it. Another follows each save.
    if (!read || isSaving.value || read.savesBefore !== saves) return
    isLoaded.value = true
    see(read.content)
  })

  function see(content: FileContent | undefined): void {
    disk.value = content
    if (draft.value?.text === diskText.value) drop()
  }

  function edit(text: string): void {
    if (text === diskText.value && !isSaving.value) return drop()
    keepDraft(agent, path, { text, revision: draft.value?.revision ?? disk.value?.revision ?? '' })
  }

  async function write(send: (text: string) => Promise<SaveResult>): Promise<void> {
    if (!draft.value) return
    const sent = draft.value.text
    isSaving.value = true
    await attempt(async () => {
      const { saved, content } = await send(sent)
      if (saved && content && draft.value) {
        // What was typed meanwhile is now a change to the saved version.
        if (draft.value.text === sent) drop()
        else keepDraft(agent, path, { ...draft.value, revision: content.revision })
      }
      see(content)
    })
    saves++
    isSaving.value = false
    refresh()
  }

  /** A second Ctrl+S waits for the revision that the first one makes. */
  function enqueue(send: (text: string) => Promise<SaveResult>): Promise<void> {
    return (queue = queue.then(() => write(send)))
  }

  function save(): Promise<void> {
    return enqueue((text) =>
      call('saveFile', agent, path, text, { revision: draft.value!.revision }),
    )
  }

  function overwrite(): Promise<void> {
    const revision = disk.value?.revision
    return enqueue(async (text) =>
      revision === undefined
        ? { saved: true, content: await call('createFile', agent, path, text) }
        : call('saveFile', agent, path, text, { revision }),
    )
  }

  async function discard(): Promise<void> {
    const given = draft.value?.text
    if (given === undefined) return
    await call('keepDiscarded', agent, path, given)
    if (draft.value?.text === given) drop()
  }

  async function restore(revision: string): Promise<void> {
    await discard()
    await call('restoreVersion', agent, path, revision)
  }

  const text = computed(() => draft.value?.text ?? diskText.value)
  const isChanged = computed(() => draft.value !== undefined)
  const state = { isLoaded, error, disk, diskText, text, isChanged, isSaving, hasConflict }
  return { ...state, edit, discard, restore, save, overwrite }
}
