<template>
  <Panel :title="agent ? t('usage.of-agent', { agent }) : t('usage.of-bot')" :error="error">
    <template v-if="usage && day" #actions>
      <span class="ad-muted">{{
        picked === undefined ? t('usage.today') : formatDay(day.day)
      }}</span>
      <strong>{{ figures }}</strong>
      <el-radio-group
        v-if="currencies.length > 0"
        v-model="unit"
        size="small"
        :aria-label="t('usage.unit')"
      >
        <el-radio-button v-for="it in [TOKENS, ...currencies]" :key="it" :value="it">
          {{ it === TOKENS ? t('usage.tokens') : it }}
        </el-radio-button>
      </el-radio-group>
    </template>
    <div class="frame">
      <Chart
        v-if="usage"
        v-model="picked"
        :usage="usage"
        :currency="currencies.find((it) => it === unit)"
        :is-total="!agent"
      />
    </div>
    <p v-if="notes" class="ad-muted notes">{{ notes }}</p>
  </Panel>
</template>

<script setup lang="ts">
import { computed, ref } from 'vue'
import { call } from '../shared/call'
import { formatCost, formatDay, formatNumber, markEstimate } from '../shared/format'
import { useLiveSums } from '../shared/live'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'
import Chart from './chart.vue'

const TOKENS = 'tokens'

const props = defineProps<{ agent?: string }>()

const t = textsOf('ledger')
const { data: usage, error } = useLiveSums(() => call('tokenUsage', props.agent))
const picked = ref<number>()
const day = computed(() => usage.value?.days.at(picked.value ?? -1))
const unit = ref(TOKENS)

const currencies = computed(() => {
  const { days = [], moneyBudget } = usage.value ?? {}
  const amounts = [moneyBudget, ...days.map(({ cost }) => cost?.amounts)]
  return [...new Set(amounts.flatMap((it) => Object.keys(it ?? {})))].sort()
})

const figures = computed(() => {
  const { tokens = 0, estimated, cost } = day.value ?? {}
  const spent = [
    t('list.tokens', { count: formatNumber(tokens) }),
    ...(cost ? [formatCost(cost)] : []),
  ]
  return spent.map((it) => markEstimate(it, estimated)).join(' · ')
})

/** For all days at once, so that the list below stays put while the pointer moves. */
const notes = computed(() => {
  const days = usage.value?.days ?? []
  return [
    ...(days.some(({ estimated }) => estimated) ? [t('usage.estimated')] : []),
    ...(days.some(({ cost }) => cost?.partial) ? [t('usage.partial')] : []),
  ].join(' ')
})
</script>

<style scoped>
/* Fixed, so that the list below stays put while the chart loads. */
.frame {
  height: 140px;
}

.notes {
  margin: 0;
}
</style>
