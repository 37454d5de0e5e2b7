<template>
  <div v-if="entry" class="ad-stack">
    <header>
      <div class="ad-row">
        <Outcome :outcome="entry.row.outcome" />
        <AgentLink :agent="entry.row.agent" />
        <span class="ad-muted">
          {{ channelName(entry.row.channel, entry.row.who) }} · {{ formatTime(entry.row.at) }}
        </span>
        <router-link class="ad-link" :to="linkToConversation(entry.row.channel, entry.row)">
          {{ t('conversation.show') }}
        </router-link>
      </div>
      <p v-if="entry.row.explanation">{{ entry.row.explanation }}</p>
      <p v-if="entry.row.moderation">{{ entry.row.moderation }}</p>
    </header>
    <Trace
      v-if="entry.readable.kind === 'turn'"
      :turn="entry.readable"
      :images="entry.images"
      :error="entry.row.outcome === 'failed' ? entry.readable.error : undefined"
    />
    <Quiet v-else :decision="entry.readable" />
    <SaveTest :id="id" :key="entry.row.outcome" :agent="entry.row.agent" />
  </div>
  <div v-else-if="error" class="ad-stack">
    <Failure :text="error" />
    <div>
      <el-button @click="refresh">{{ t('turn.retry') }}</el-button>
    </div>
  </div>
  <el-skeleton v-else :rows="6" animated />
</template>

<script setup lang="ts">
import AgentLink from '../shared/agent-link.vue'
import { call } from '../shared/call'
import { channelName } from '../shared/channel-names'
import Failure from '../shared/failure.vue'
import { formatTime } from '../shared/format'
import { onChange, useLive } from '../shared/live'
import { textsOf } from '../shared/texts'
import { linkToConversation } from './conversation/link'
import Outcome from './outcome.vue'
import Quiet from './quiet.vue'
import SaveTest from './save-test.vue'
import Trace from './trace.vue'

const props = defineProps<{ id: string }>()

const t = textsOf('ledger')
// Only a running turn is followed, since finding an old one reads the whole ledger.
const { data: entry, error, refresh } = useLive([], () => call('ledgerEntry', props.id))
onChange(['ledger'], () => {
  const record = entry.value?.record
  if (record?.kind === 'turn' && record.state === 'running') refresh()
})
</script>

<style scoped>
p {
  margin: 8px 0 0;
}
</style>
