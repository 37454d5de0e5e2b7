<template>
  <li>
    <Name class="ad-grow" :entry="entry">
      <Action
        v-if="entry.hold"
        link
        type="primary"
        :run="() => call('resumeChannel', entry.channel)"
      >
        {{ t('resume') }}
      </Action>
      <router-link class="ad-link" :to="linkToConversation(entry.channel)">
        {{ textsOf('ledger')('conversation.title') }}
      </router-link>
    </Name>
    <Claims class="ad-grow claims" :entry="entry" />
    <el-select-v2
      class="picker"
      filterable
      :aria-label="t('pick', { channel: entry.name || entry.channel.channelId })"
      :model-value="chosen"
      :options="options"
      :persistent="false"
      @change="choose"
    />
    <el-alert
      v-for="{ limit, text } in entry.limits"
      :key="limit"
      type="warning"
      :title="text"
      :closable="false"
    />
  </li>
</template>

<script setup lang="ts">
import type { ChannelEntry } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import Action from '../shared/action.vue'
import { linkToConversation } from '../ledger/conversation/link'
import { call } from '../shared/call'
import { textsOf } from '../shared/texts'
import { attempt } from '../shared/work'
import Claims from './claims.vue'
import Name from './name.vue'

// No folder can have these names.
const BY_RULES = '/rules'
const NO_AGENT = '/none'

const props = defineProps<{ entry: ChannelEntry; agents: string[] }>()

const t = textsOf('channels')

const chosen = computed(() => {
  const [winner] = props.entry.claims
  return winner?.source === 'chat' ? (winner.agent ?? NO_AGENT) : BY_RULES
})

const options = computed(() => [
  { value: BY_RULES, label: t('by-rules') },
  { value: NO_AGENT, label: t('no-agent') },
  ...props.agents.map((name) => ({ value: name, label: name })),
])

function choose(value: string): Promise<boolean> {
  const { channel } = props.entry
  if (value === BY_RULES) return attempt(() => call('resetChannel', channel))
  if (value === NO_AGENT) return attempt(() => call('unbindChannel', channel))
  return attempt(() => call('bindChannel', channel, value))
}
</script>

<style scoped>
.claims {
  flex-basis: 280px;
}

.picker {
  width: 200px;
}

@media (max-width: 768px) {
  .picker {
    width: 100%;
    margin: 4px 0;
  }
}
</style>
