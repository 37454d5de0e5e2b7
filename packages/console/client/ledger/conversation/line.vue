<template>
  <li>
    <div class="said">
      <Bubble
        v-for="({ who, text, pictures }, index) in line.utterances"
        :key="index"
        :name="`${who ?? row.agent} · ${formatTime(line.at)}`"
        :text="text"
        :ours="who === undefined"
      >
        <Thumbnails :pictures="pictures" />
      </Bubble>
    </div>
    <div class="decision ad-muted">
      <Outcome v-if="line.speak === undefined" :outcome="row.outcome" />
      {{ remark }}
      <router-link v-if="!line.speak" class="ad-link" :to="linkTo({ ...place, turn: row.turnId })">
        {{ t('conversation.details') }}
      </router-link>
    </div>
  </li>
</template>

<script setup lang="ts">
import type { ConversationLine } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { formatCost, formatTime, markEstimate } from '../../shared/format'
import { linkTo, usePlace } from '../../shared/place'
import { textsOf } from '../../shared/texts'
import Bubble from '../bubble.vue'
import { causeOf } from '../cause'
import Outcome from '../outcome.vue'
import Thumbnails from '../thumbnails.vue'

const props = defineProps<{ line: ConversationLine }>()

const t = textsOf('ledger')
const place = usePlace()
const row = computed(() => props.line.row)

const remark = computed(() => {
  const { task, said, outcome, explanation, cost, estimated } = row.value
  // Why it answered stands beside the message already.
  const isPlainReply = props.line.speak === undefined && outcome === 'replied'
  const parts = [
    task && causeOf(row.value),
    task === said && task,
    !isPlainReply && explanation,
    cost && markEstimate(formatCost(cost), estimated),
  ]
  return parts.filter(Boolean).join(' · ')
})
</script>

<style scoped>
li {
  display: grid;
  grid-template-columns: minmax(0, 3fr) minmax(0, 2fr);
  align-items: center;
  gap: 4px 16px;
  padding: 6px;
}

.said {
  display: flex;
  flex-direction: column;
  align-items: flex-start;
  gap: 4px;
}

.said > * {
  max-width: 85%;
}

.said > .ours {
  align-self: flex-end;
}

.decision {
  overflow-wrap: anywhere;
}

@media (max-width: 768px) {
  li {
    grid-template-columns: minmax(0, 1fr);
  }

  li:has(.ours) .decision {
    text-align: right;
  }
}
</style>
