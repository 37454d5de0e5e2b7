<template>
  <Bubble
    v-for="(message, index) in turn.messages"
    :key="index"
    :name="message.name"
    :text="message.text"
  >
    <Thumbnails
      :pictures="message.pictures?.map((address) => ({ channel: turn.channel, address }))"
    />
  </Bubble>
  <Bubble
    v-if="!turn.messages?.length"
    :name="t(`origin.${turn.origin}`)"
    :text="turn.task ?? ''"
  />

  <section v-if="turn.calls.length > 0">
    <h3>{{ t('turn.calls') }}</h3>
    <ul>
      <CallTree
        v-for="(call, index) in turn.calls"
        :key="index"
        :call="call"
        :turn="turn"
        :pictures="pictures"
        :depth="0"
      />
    </ul>
  </section>

  <Bubble
    v-for="(reply, index) in turn.replies"
    :key="index"
    :name="turn.agent"
    :text="reply.text"
    ours
  >
    <Pictures :pictures="reply.images.flatMap((it) => pictures[it] ?? [])" />
  </Bubble>
  <pre v-if="error" class="ad-code error">{{ withoutAdvice(error) }}</pre>

  <dl>
    <div v-for="(value, name) in facts" :key="name">
      <dt class="ad-muted">{{ t(`fact.${name}`) }}</dt>
      <dd>{{ value }}</dd>
    </div>
  </dl>
  <span v-if="turn.tokens.estimated" class="ad-muted">{{ t('usage.estimated') }}</span>
</template>

<script setup lang="ts">
import type { TurnRecord } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { formatCost, formatDuration, formatNumber, markEstimate } from '../shared/format'
import { textsOf } from '../shared/texts'
import { withoutAdvice } from './advice'
import Bubble from './bubble.vue'
import CallTree from './call-tree.vue'
import Pictures, { type Picture } from './pictures.vue'
import Thumbnails from './thumbnails.vue'

const props = defineProps<{ turn: TurnRecord; images: (string | null)[]; error?: string }>()

const t = textsOf('ledger')

const pictures = computed((): Picture[] =>
  (props.turn.images ?? []).map(({ size }, index) => ({ size, url: props.images[index] ?? null })),
)

const facts = computed(() => {
  const { delivery, ms, tokens, state } = props.turn
  const count = (value: number): string => markEstimate(formatNumber(value), tokens.estimated)
  return {
    ...(!state && { delivery: t(`delivery.${delivery}`), duration: formatDuration(ms) }),
    ...(tokens.cost && { cost: markEstimate(formatCost(tokens.cost), tokens.estimated) }),
    charged: count(tokens.charged),
    input: count(tokens.input),
    cached: count(tokens.cached),
    output: count(tokens.output),
  }
})
</script>

<style scoped>
h3 {
  margin: 0 0 4px;
  font-size: 14px;
  font-weight: 600;
}

ul {
  margin: 0;
  padding: 0;
}

.error {
  color: var(--k-color-danger);
}

dl {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
  gap: 12px;
  margin: 0;
}

dd {
  margin: 2px 0 0;
}
</style>
