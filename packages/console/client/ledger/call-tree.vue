<template>
  <li :style="{ '--depth': depth }">
    <details :open="isOpen" :class="outcome" @toggle="follow">
      <summary>
        <span class="tool ad-code" :title="call.tool">{{ call.tool }}</span>
        <span class="track"><span class="bar" :style="bar" /></span>
        <span class="time">{{ status }}</span>
      </summary>
      <div v-if="isOpen" class="body">
        <span class="ad-muted">{{ t('call.input') }}</span>
        <pre class="ad-code">{{ input }}</pre>
        <span v-if="problem" class="problem">{{ t(`problem.${problem}`) }}</span>
        <template v-if="output">
          <span class="ad-muted">{{ t('call.output') }}</span>
          <pre class="ad-code">{{ output }}</pre>
        </template>
      </div>
    </details>
    <div v-if="call.approval" class="ad-muted body">
      {{ t(`approval.${call.approval.outcome}`, { name: call.approval.by?.name }) }}
    </div>
    <ul v-if="call.calls.length > 0">
      <CallTree
        v-for="(inner, index) in call.calls"
        :key="index"
        :call="inner"
        :turn="turn"
        :pictures="pictures"
        :depth="depth + 1"
      />
    </ul>
    <div v-if="ownPictures.length > 0" class="body"><Pictures :pictures="ownPictures" /></div>
  </li>
</template>

<script setup lang="ts">
import type { CallRecord, TurnRecord } from 'koishi-plugin-agentdir'
import { computed, ref } from 'vue'
import { formatDuration } from '../shared/format'
import { textsOf } from '../shared/texts'
import { withoutAdvice } from './advice'
import Pictures, { type Picture } from './pictures.vue'

const props = defineProps<{
  call: CallRecord
  turn: TurnRecord
  pictures: Picture[]
  depth: number
}>()

const t = textsOf('ledger')

/** The call where a failure began is what the reader came for. */
const isOpen = ref(hasGoneWrong(props.call) && !props.call.calls.some(hasGoneWrong))

const problem = computed(() => {
  const { problem, outcome } = props.call
  return problem ?? (outcome === 'refused' ? 'other' : undefined)
})

/** A script that ends at a refusal has not failed by itself. */
const outcome = computed(() => (endsInRefusal(props.call) ? 'refused' : props.call.outcome))

/** The words of a refusal, and the list of tools after an unknown one, are for the model. */
const output = computed(() => {
  const { output } = props.call
  if (outcome.value === 'refused' || problem.value === 'unknown-tool') return ''
  return outcome.value === 'failed' ? withoutAdvice(output) : output
})

const bar = computed(() => {
  const { call, turn } = props
  const start = call.at - turn.at
  const length = call.outcome === 'unfinished' ? turn.ms - start : call.ms
  const share = (ms: number): string => `${(100 * ms) / Math.max(1, turn.ms)}%`
  return { left: `min(${share(start)}, 100% - 3px)`, width: share(length) }
})

const status = computed(() => {
  if (outcome.value === 'unfinished' && props.turn.state) return t('outcome.running')
  return outcome.value === 'ok' ? formatDuration(props.call.ms) : t(`call.${outcome.value}`)
})

/** Code reads better as lines than as a JSON string. */
const input = computed(() => {
  const { input: given = {} } = props.call
  if (typeof given === 'string') return given
  const { code, ...rest } = Object(given)
  const isCode = typeof code === 'string' && Object.keys(rest).length === 0
  return isCode ? code : JSON.stringify(given, null, 2)
})

/** An image that a call only hands on is shown where it was made. */
const ownPictures = computed(() => {
  const { images = [], calls } = props.call
  const own = images.filter((index) => !calls.some((inner) => inner.images?.includes(index)))
  return own.flatMap((index) => props.pictures[index] ?? [])
})

function hasGoneWrong({ outcome }: CallRecord): boolean {
  return outcome === 'failed' || outcome === 'refused'
}

function endsInRefusal({ outcome, output, calls }: CallRecord): boolean {
  if (outcome !== 'failed') return outcome === 'refused'
  return calls.some((inner) => endsInRefusal(inner) && output.includes(inner.output))
}

function follow({ target }: Event): void {
  isOpen.value = (target as HTMLDetailsElement).open
}
</script>

<style scoped>
li {
  --indent: calc(var(--depth) * 16px);

  list-style: none;
}

ul {
  margin: 0;
  padding: 0;
}

details {
  --tone: var(--k-color-primary);
}

details.failed {
  --tone: var(--k-color-danger);
}

details.refused,
details.unfinished {
  --tone: var(--k-color-warning);
}

summary {
  display: grid;
  grid-template-columns: minmax(0, 5fr) minmax(0, 4fr) 68px;
  align-items: center;
  gap: 8px;
  padding: 6px 4px;
  border-radius: 4px;
}

summary:hover {
  background: var(--k-hover-bg);
}

.tool {
  padding-left: var(--indent);
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

.tool::before {
  content: '';
  display: inline-block;
  margin-right: 6px;
  border: 4px solid transparent;
  border-right-width: 0;
  border-left: 6px solid var(--k-text-light);
}

details[open] .tool::before {
  transform: rotate(90deg);
}

.track {
  position: relative;
  height: 8px;
  overflow: hidden;
  border-radius: 4px;
  background: var(--k-hover-bg);
}

.bar {
  position: absolute;
  min-width: 3px;
  height: 100%;
  border-radius: 4px;
  background: var(--tone);
}

.problem {
  color: var(--k-text-normal);
}

.time {
  color: var(--tone);
  font-size: 13px;
  text-align: right;
}

.ok .time {
  color: var(--k-text-light);
}

.body {
  display: flex;
  flex-direction: column;
  gap: 4px;
  padding: 0 4px 8px calc(var(--indent) + 16px);
}
</style>
