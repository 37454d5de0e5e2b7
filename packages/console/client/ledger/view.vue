<template>
  <div class="ad-stack">
    <Usage v-if="!talk" :key="filter.agent" :agent="filter.agent" />
    <Panel>
      <Filters :seen="seen" />
      <el-radio-group
        v-if="filter.channel"
        :model-value="Boolean(talk)"
        size="small"
        @change="showTalk"
      >
        <el-radio-button :value="false">{{ t('conversation.as-rows') }}</el-radio-button>
        <el-radio-button :value="true">{{ t('conversation.title') }}</el-radio-button>
      </el-radio-group>
      <Conversation
        v-if="talk"
        :key="JSON.stringify([feedKey, talk])"
        :query="talk"
        :focus="place.focus"
      />
      <Rows v-else :key="feedKey" :filter="filter" @channels="seen = $event" />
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
import type { Channel, ConversationQuery, LedgerOutcome, LedgerQuery } from 'koishi-plugin-agentdir'
import { computed, shallowRef } from 'vue'
import { useRoute, useRouter } from 'vue-router'
import Panel from '../shared/panel.vue'
import { linkTo, PAGE_PATH, usePlace } from '../shared/place'
import { currentLocale, textsOf } from '../shared/texts'
import Conversation from './conversation/conversation.vue'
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

const talk = computed((): ConversationQuery | undefined => {
  const { as, agent, channel, outcome, until } = place.value
  // A conversation with some outcomes left out would be none.
  if (as !== 'conversation' || !channel || outcome) return undefined
  return { agent, channel, until: Number(until) || undefined }
})

function showTalk(isWanted: unknown): void {
  const { view, agent, channel } = place.value
  void router.push(linkTo({ view, agent, channel, as: isWanted ? 'conversation' : undefined }))
}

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
