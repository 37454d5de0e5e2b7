<template>
  <li>
    <router-link :to="linkTo({ ...place, turn: row.turnId })" class="ledger-row">
      <time class="ad-muted">{{ formatTime(row.at) }}</time>
      <span class="outcome"><Outcome :outcome="row.outcome" /></span>
      <span class="said">
        <strong>{{ cause }}</strong>
        <Thumbnails :pictures="row.pictures?.said" small />
        {{ row.said }}
      </span>
      <span class="result" :class="row.outcome"
        ><Thumbnails :pictures="row.pictures?.reply" small />{{ result }}</span
      >
      <span class="where ad-muted">{{ row.agent }} · {{ channelName(row.channel, row.who) }}</span>
      <span class="cost ad-muted">{{ effort }}</span>
    </router-link>
  </li>
</template>

<script setup lang="ts">
import type { LedgerRow } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { channelName } from '../shared/channel-names'
import {
  formatCompact,
  formatCost,
  formatDuration,
  formatTime,
  markEstimate,
} from '../shared/format'
import { linkTo, usePlace } from '../shared/place'
import { textsOf } from '../shared/texts'
import { withoutAdvice } from './advice'
import { causeOf } from './cause'
import Outcome from './outcome.vue'
import Thumbnails from './thumbnails.vue'

const props = defineProps<{ row: LedgerRow }>()

const t = textsOf('ledger')
const place = usePlace()

const cause = computed(() => causeOf(props.row))

const result = computed(() => {
  const { outcome, reply, error, explanation, moderation, joined, problem } = props.row
  if (joined) return explanation
  if (problem) return [explanation, t(`problem.${problem}`)].join(' ')
  if (moderation) return [moderation, reply].filter(Boolean).join(' · ')
  if (outcome === 'replied') return reply
  if (outcome === 'silent' && !props.row.choseSilence) return t('delivery.silent')
  return outcome === 'failed' ? withoutAdvice(error ?? explanation ?? '') : explanation
})

const effort = computed(() => {
  const { outcome, ms, tokens, estimated, cost } = props.row
  if (ms === undefined) return ''
  const spent = [
    ...(tokens ? [t('list.tokens', { count: formatCompact(tokens) })] : []),
    ...(cost ? [formatCost(cost)] : []),
  ]
  // The time of what is not over would stand still.
  const took = ms > 0 && !['running', 'waiting'].includes(outcome) ? [formatDuration(ms)] : []
  return [...took, ...spent.map((it) => markEstimate(it, estimated))].join(' · ')
})
</script>

<style scoped>
li + li {
  border-top: 1px solid var(--k-color-divider);
}

a {
  display: grid;
  grid-template:
    'outcome said where'
    'time result cost' / 108px minmax(0, 1fr) minmax(0, 320px);
  align-items: baseline;
  gap: 3px 12px;
  padding: 9px 10px;
  color: inherit;
}

a:hover {
  background: var(--k-hover-bg);
}

a > * {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}

time {
  grid-area: time;
}

.outcome {
  grid-area: outcome;
}

.said {
  grid-area: said;
}

strong {
  margin-right: 4px;
  font-weight: 600;
}

.result {
  grid-area: result;
  color: var(--k-text-normal);
}

.result.failed {
  color: var(--k-color-danger);
}

.where {
  grid-area: where;
  text-align: right;
}

.cost {
  grid-area: cost;
  text-align: right;
}

@media (max-width: 900px) {
  a {
    grid-template:
      'said outcome'
      'result result'
      'where time' / minmax(0, 1fr) auto;
  }

  .outcome {
    text-align: right;
  }

  .where {
    text-align: left;
  }

  .cost {
    display: none;
  }
}
</style>
