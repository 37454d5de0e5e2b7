<template>
  <Panel :title="t(`by.${scope}`)" :data-scope="scope">
    <p v-if="list.lines.length === 0 && list.rest.tokens === 0" class="ad-empty">{{ t('none') }}</p>
    <ul v-else class="ad-list">
      <li v-for="line in lines" :key="JSON.stringify([line.agent, line.channel, line.member])">
        <div class="ad-grow">
          <strong v-if="line.member">{{ line.member.name }}</strong>
          <router-link
            v-else-if="line.channel"
            class="ad-link"
            :to="linkToConversation(line.channel)"
          >
            {{ channelName(line.channel) }}
          </router-link>
          <AgentLink v-else :agent="line.agent" />
          <div class="ad-muted">{{ detailsOf(line) }}</div>
        </div>
        <Figures :expense="line" />
      </li>
      <li v-if="list.rest.tokens > 0">
        <span class="ad-grow ad-muted">{{ t(`rest.${scope}`) }}</span>
        <Figures :expense="list.rest" />
      </li>
    </ul>
    <Pager v-model="page" :size="PAGE_SIZE" :total="list.lines.length" />
  </Panel>
</template>

<script setup lang="ts">
import type { SpendingLine, SpendingList } from 'koishi-plugin-agentdir'
import { computed, ref } from 'vue'
import { linkToConversation } from '../ledger/conversation/link'
import AgentLink from '../shared/agent-link.vue'
import { channelName } from '../shared/channel-names'
import { formatAmount, formatNumber } from '../shared/format'
import Pager from '../shared/pager.vue'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'
import Figures from './figures.vue'

const PAGE_SIZE = 10

/** `showsCaps`: caps are for a day, and say nothing beside a longer period. */
const props = defineProps<{ scope: string; list: SpendingList; showsCaps: boolean }>()

const t = textsOf('spending')
const page = ref(1)
const lines = computed(() =>
  props.list.lines.slice((page.value - 1) * PAGE_SIZE, page.value * PAGE_SIZE),
)

function detailsOf({ agent, channel, member, caps, tokens, cost }: SpendingLine): string {
  const uses = (props.showsCaps ? caps : []).map(({ cap, currency }) => {
    const used = currency ? (cost?.amounts[currency] ?? 0) : tokens
    const limit = currency ? formatAmount(cap, currency) : t('tokens', { count: formatNumber(cap) })
    return used >= cap
      ? t('reached', { limit })
      : t('share', { limit, percent: Math.floor((100 * used) / cap) })
  })
  const id = member?.id !== member?.name && member?.id
  return [id, channel && agent, ...uses].filter(Boolean).join(' · ')
}
</script>

<style scoped>
.figures {
  margin-left: auto;
  text-align: right;
}
</style>
