<template>
  <div>
    <div class="ad-row">
      <span class="name">{{ title }}</span>
      <el-tag v-if="entry.channel.direct" size="small" type="info">{{ t('direct') }}</el-tag>
      <el-tag v-if="browser" size="small" type="info">{{ browser }}</el-tag>
      <el-tag v-if="entry.hold" size="small" type="warning">{{ holdText(entry.hold) }}</el-tag>
      <slot />
    </div>
    <div class="ad-muted" :title="entry.channel.platform">{{ formatChannel(entry.channel) }}</div>
  </div>
</template>

<script setup lang="ts">
import type { ChannelEntry, Hold } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { browserOf } from '../shared/channel-names'
import { formatChannel, formatTime } from '../shared/format'
import { textsOf } from '../shared/texts'

const props = defineProps<{ entry: ChannelEntry }>()

const t = textsOf('channels')

const title = computed(() => {
  const { name, guildName, channel } = props.entry
  if (channel.platform.startsWith('sandbox:'))
    return `${t('sandbox')} / ${name ?? channel.channelId}`
  // A QQ group is both a guild and its only channel.
  const names = new Set([guildName, name].filter(Boolean))
  return [...names].join(' / ') || channel.channelId
})

const browser = computed(() => browserOf(props.entry.channel))

function holdText(hold: Hold): string {
  return hold.kind === 'paused' ? t('paused') : t('muted', { until: formatTime(hold.until) })
}
</script>

<style scoped>
.name {
  min-width: 0;
  font-weight: 600;
}
</style>
