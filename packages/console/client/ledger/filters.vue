<template>
  <div class="filters">
    <el-select
      v-for="(choices, name) in options"
      :key="name"
      :model-value="place[name]"
      :aria-label="t(`filter.${name}`)"
      :placeholder="t(`filter.any-${name}`)"
      :filterable="name !== 'outcome'"
      :allow-create="name !== 'outcome'"
      :data-filter="name"
      :persistent="name === 'channel' && Boolean(place.channel)"
      default-first-option
      clearable
      @change="choose(name, $event)"
    >
      <el-option v-for="choice in choices" :key="choice.value" v-bind="choice" />
    </el-select>
  </div>
</template>

<script setup lang="ts">
import type { Channel, LedgerOutcome } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { useRouter } from 'vue-router'
import { call } from '../shared/call'
import { channelName } from '../shared/channel-names'
import { formatChannel } from '../shared/format'
import { useLive } from '../shared/live'
import { linkTo, usePlace } from '../shared/place'
import { textsOf } from '../shared/texts'

const OUTCOMES: LedgerOutcome[] = [
  'replied',
  'quiet',
  'silent',
  'failed',
  'refused',
  'stopped',
  'background',
]
const MAX_CHANNELS = 200

/** `seen`: the channels that rows have come from, of which Koishi may have forgotten some. */
const props = defineProps<{ seen: Channel[] }>()

const t = textsOf('ledger')
const place = usePlace()
const router = useRouter()
const { data: agents } = useLive(['agents'], () => call('agentNames'))
const { data: known } = useLive(['bindings'], () => call('listChannels', { limit: MAX_CHANNELS }))

const channels = computed(() => {
  const labels = new Map<string, string>()
  const all = [...(known.value?.channels ?? []).map(({ channel }) => channel), ...props.seen]
  for (const channel of all) {
    const value = `${channel.platform}:${channel.channelId}`
    const [name, id] = [channelName(channel), formatChannel(channel)]
    const label = name.includes(id) ? name : `${name} (${id})`
    if (!labels.has(value)) labels.set(value, label)
  }
  return [...labels].map(([value, label]) => ({ value, label }))
})

// Agents and channels can be typed too: the ledger outlives the one, and knows more of the other.
const options = computed(() => ({
  agent: (agents.value ?? []).map((name) => ({ value: name, label: name })),
  channel: channels.value,
  outcome: OUTCOMES.map((value) => ({ value, label: t(`outcome.${value}`) })),
}))

function choose(name: string, value?: string): void {
  void router.push(linkTo({ ...place.value, [name]: value || undefined }))
}
</script>

<style scoped>
.filters {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(200px, 100%), 1fr));
  gap: 8px;
  max-width: 760px;
}
</style>
