<template>
  <Panel :title="agent ? t('usage.of-agent', { agent }) : t('usage.of-bot')" :error="error">
    <template v-if="usage && day" #actions>
      <span class="ad-muted">{{
        picked === undefined ? t('usage.today') : formatDay(day.day)
      }}</span>
      <strong>{{ formatNumber(day.tokens) }}</strong>
    </template>
    <div class="frame">
      <Chart v-if="usage" v-model="picked" :usage="usage" :is-total="!agent" />
    </div>
  </Panel>
</template>

<script setup lang="ts">
import { useTimeoutFn } from '@vueuse/core'
import { computed, ref } from 'vue'
import { call } from '../shared/call'
import { formatDay, formatNumber } from '../shared/format'
import { onChange, useLive } from '../shared/live'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'
import Chart from './chart.vue'

/** The sums take the database some work, and a day's bar hardly moves with one turn. */
const REFRESH_MS = 5000

const props = defineProps<{ agent?: string }>()

const t = textsOf('ledger')
const { data: usage, error, refresh } = useLive(['agents'], () => call('tokenUsage', props.agent))
const picked = ref<number>()
const day = computed(() => usage.value?.days.at(picked.value ?? -1))

const { isPending, start } = useTimeoutFn(refresh, REFRESH_MS, { immediate: false })
onChange(['ledger'], () => {
  if (!isPending.value) start()
})
</script>

<style scoped>
/* Fixed, so that the list below stays put while the chart loads. */
.frame {
  height: 140px;
}
</style>
