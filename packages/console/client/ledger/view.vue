<template>
  <div class="ad-stack">
    <Usage :key="filter.agent" :agent="filter.agent" />
    <Panel>
      <Filters :seen="seen" />
      <Rows :key="feedKey" :filter="filter" @channels="seen = $event" />
    </Panel>
    <el-drawer
      v-if="route.path === PAGE_PATH"
      :model-value="Boolean(place.turn)"
      :title="t('turn.title')"
      size="min(720px, 100%)"
      class="ad-turn-drawer"
      append-to-body
      @close="close"
    >
      <Turn v-if="place.turn" :id="place.turn" :key="place.turn" />
    </el-drawer>
  </div>
</template>

<script setup lang="ts">
import type { Channel, LedgerOutcome, LedgerQuery } from 'koishi-plugin-agentdir'
import { computed, shallowRef } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import Panel from '../shared/panel.vue'
import { linkTo, PAGE_PATH, usePlace } from '../shared/place'
import { currentLocale, textsOf } from '../shared/texts'
import Filters from './filters.vue'
import Rows from './rows.vue'
import Turn from './turn.vue'
import Usage from './usage.vue'

const t = textsOf('ledger')
const place = usePlace()
const route = useRoute()
const router = useRouter()

const filter = computed((): LedgerQuery => {
  const { agent, channel, outcome } = place.value
  return { agent, channel, outcome: outcome as LedgerOutcome | undefined }
})
/** Rows come explained in one language, so another one begins the list anew, as a filter does. */
const feedKey = computed(() => JSON.stringify([filter.value, currentLocale()]))

const seen = shallowRef<Channel[]>([])

function close(): void {
  if (place.value.turn) void router.push(linkTo({ ...place.value, turn: undefined }))
}
</script>

<style>
.el-drawer.ad-turn-drawer {
  background: var(--k-card-bg);
  color: var(--k-text-dark);
  font-size: 14px;
}

.ad-turn-drawer .el-drawer__header {
  margin: 0;
  padding: 14px 20px;
  border-bottom: 1px solid var(--k-color-divider);
  color: inherit;
  font-weight: 600;
}
</style>
