import type { ConversationLine, ConversationQuery } from 'koishi-plugin-agentdir'
import { computed, type ComputedRef, type Ref, shallowRef } from 'vue'
import { call } from '../../shared/call'
import { useLive } from '../../shared/live'

/** A page that is left open on a busy channel must not grow for ever. */
const MAX_LIVE_LINES = 500

interface Lines {
  /** Oldest first. Absent until the first answer. */
  lines: ComputedRef<ConversationLine[] | undefined>
  hasOlder: ComputedRef<boolean>
  error: Ref<string | undefined>
  loadOlder(): Promise<void>
}

/** A channel's lines, without a gap. Each refresh asks only for what is new. */
export function useLines(query: ConversationQuery, isAtEnd: () => boolean): Lines {
  const loaded = shallowRef<{ lines: ConversationLine[]; older?: string }>()
  let after: string | undefined
  /** No ref, since `useLive` would follow that. */
  let count = 0

  const { error } = useLive(query.until ? [] : ['ledger'], async () => {
    const since = count > MAX_LIVE_LINES && isAtEnd() ? undefined : after
    const page = await call('conversationPage', { ...query, after: since })
    const news = [...page.lines]
    for (let before = since && page.older; before;) {
      const more = await call('conversationPage', { ...query, after: since, before })
      news.push(...more.lines)
      before = more.older
    }
    after = page.newer
    if (since === undefined) show(page)
    else if (news.length > 0)
      show({ ...loaded.value, lines: [...news, ...(loaded.value?.lines ?? [])] })
  })

  function show(next: NonNullable<typeof loaded.value>): void {
    loaded.value = next
    count = next.lines.length
  }

  async function loadOlder(): Promise<void> {
    const before = loaded.value?.older
    const { lines, older } = await call('conversationPage', { ...query, before })
    if (before && loaded.value?.older === before)
      show({ lines: [...loaded.value.lines, ...lines], older })
  }

  return {
    lines: computed(
      () => loaded.value && [...loaded.value.lines].reverse().sort((a, b) => a.at - b.at),
    ),
    hasOlder: computed(() => loaded.value?.older !== undefined),
    error,
    loadOlder,
  }
}
