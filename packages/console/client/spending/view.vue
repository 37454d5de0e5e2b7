<template>
  <div class="ad-stack">
    <div class="ad-row">
      <AgentFilter :agent="place.agent" :label="t('by.agent')" @pick="go({ agent: $event })" />
      <el-radio-group
        :model-value="days"
        :aria-label="t('period')"
        @change="go({ days: String($event) })"
      >
        <el-radio-button v-for="count in PERIODS" :key="count" :value="count">
          {{ count === 1 ? t('today') : t('days', { count }) }}
        </el-radio-button>
      </el-radio-group>
    </div>
    <Panel :title="t('total')" :hint="t('hint')" :error="error">
      <Figures v-if="shown" class="total" :expense="shown.spending.total" />
      <el-skeleton v-else-if="!error" :rows="1" animated />
    </Panel>
    <template v-if="shown">
      <List
        v-for="scope in SCOPES"
        :key="scope"
        :scope="scope"
        :list="shown.spending[scope]"
        :shows-caps="shown.days === 1"
      />
    </template>
  </div>
</template>

<script setup lang="ts">
import { computed } from 'vue'
import { useRouter } from 'vue-router'
import AgentFilter from '../shared/agent-filter.vue'
import { call } from '../shared/call'
import { useLiveSums } from '../shared/live'
import Panel from '../shared/panel.vue'
import { linkTo, type Place, usePlace } from '../shared/place'
import { textsOf } from '../shared/texts'
import Figures from './figures.vue'
import List from './list.vue'

const PERIODS = [1, 7, 30]
const SCOPES = ['agent', 'channel', 'member'] as const

const t = textsOf('spending')
const place = usePlace()
const router = useRouter()
const days = computed(() => PERIODS.find((it) => String(it) === place.value.days) ?? 1)

const { data: shown, error } = useLiveSums(async () => ({
  days: days.value,
  spending: await call('spending', place.value.agent, days.value),
}))

function go(change: Place): void {
  void router.push(linkTo({ ...place.value, ...change }))
}
</script>

<style scoped>
.total {
  font-size: 20px;
}
</style>
