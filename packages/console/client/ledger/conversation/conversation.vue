<template>
  <Failure :text="error" />
  <el-skeleton v-if="!lines && !error" :rows="6" animated />
  <p v-else-if="lines?.length === 0" class="ad-empty">{{ t('conversation.empty') }}</p>
  <div v-else ref="scroller" class="conversation" tabindex="0">
    <Action v-if="hasOlder" data-harmless :run="showOlder">{{ t('list.older') }}</Action>
    <ol :aria-label="t('conversation.title')">
      <Line
        v-for="line in lines"
        :key="line.row.id"
        :line="line"
        :class="{ focus: line.row.id === focus }"
      />
    </ol>
    <router-link
      v-if="query.until"
      class="ad-link"
      :to="linkTo({ ...place, until: undefined, focus: undefined })"
    >
      {{ t('conversation.latest') }}
    </router-link>
  </div>
</template>

<script setup lang="ts">
import type { ConversationQuery } from 'koishi-plugin-agentdir'
import { nextTick, ref, watch } from 'vue'
import Action from '../../shared/action.vue'
import Failure from '../../shared/failure.vue'
import { linkTo, usePlace } from '../../shared/place'
import { textsOf } from '../../shared/texts'
import { attempt } from '../../shared/work'
import Line from './line.vue'
import { useLines } from './lines'

const NEAR_END_PX = 40
const MAX_PAGES_TO_FOCUS = 10

/** `focus`: the id of the row to show first. */
const props = defineProps<{ query: ConversationQuery; focus?: string }>()

const t = textsOf('ledger')
const place = usePlace()
const scroller = ref<HTMLElement>()
const { lines, hasOlder, error, loadOlder } = useLines({ ...props.query }, isAtEnd)

// As in a chat, new lines are followed only by a reader who is at the end.
watch(lines, async (_, before) => {
  const follows = isAtEnd()
  await nextTick()
  if (follows) scroller.value?.scrollTo({ top: scroller.value.scrollHeight })
  if (!before) await attempt(showFocus)
})
watch(
  () => props.focus,
  () => attempt(showFocus),
)

function isAtEnd(): boolean {
  const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = scroller.value ?? {}
  return scrollHeight - scrollTop - clientHeight < NEAR_END_PX
}

async function showOlder(): Promise<void> {
  const first = scroller.value?.querySelector('li')
  await loadOlder()
  await nextTick()
  first?.scrollIntoView({ block: 'center' })
}

async function showFocus(): Promise<void> {
  const isMissing = (): boolean => !lines.value?.some(({ row }) => row.id === props.focus)
  if (!props.focus) return
  for (let page = 0; page < MAX_PAGES_TO_FOCUS && hasOlder.value && isMissing(); page++) {
    await loadOlder()
  }
  await nextTick()
  scroller.value?.querySelector('.focus')?.scrollIntoView({ block: 'center' })
}
</script>

<style scoped>
.conversation {
  max-height: max(320px, 100vh - 280px);
  overflow-y: auto;
  text-align: center;
}

ol {
  margin: 8px 0;
  padding: 0;
  list-style: none;
  text-align: left;
}

.focus {
  border-radius: 8px;
  box-shadow: inset 0 0 0 2px var(--k-color-primary);
}
</style>
