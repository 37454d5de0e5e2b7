<template>
  <div class="ad-stack">
    <Failure :text="error" />
    <div class="ad-row">
      <label for="settings-scope">{{ t('scope.label') }}</label>
      <el-select-v2
        id="settings-scope"
        class="scope"
        filterable
        :aria-label="t('scope.label')"
        :model-value="entry?.key ?? EVERYWHERE"
        :options="options"
        @change="choose"
      />
      <span class="ad-muted ad-grow">{{ t(entry ? 'scope.channel' : 'scope.agent') }}</span>
    </div>
    <Sections v-if="entry || !place.channel" :key="entry?.key" :agent="agent" :entry="entry" />
    <p v-else-if="page" class="ad-empty">
      {{ t('scope.gone') }}
      <el-button link type="primary" @click="choose(EVERYWHERE)">{{ t('scope.all') }}</el-button>
    </p>
  </div>
</template>

<script setup lang="ts">
import type { ChannelEntry } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { useRouter } from 'vue-router'
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import { formatChannel } from '../shared/format'
import { useLive } from '../shared/live'
import { linkTo, usePlace } from '../shared/place'
import { textsOf } from '../shared/texts'
import Sections from './sections.vue'

/** No channel has this key. */
const EVERYWHERE = '/'
/** Those that were active last. */
const MAX_CHANNELS = 1000

const props = defineProps<{ agent: string }>()

const t = textsOf('settings')
const router = useRouter()
const place = usePlace()
const { data: page, error } = useLive(['channels', 'bindings'], () =>
  call('listChannels', { agent: props.agent, limit: MAX_CHANNELS }),
)

const channels = computed(() => page.value?.channels ?? [])
const entry = computed(() => channels.value.find(({ key }) => key === place.value.channel))
const options = computed(() => [
  { value: EVERYWHERE, label: t('scope.all') },
  ...channels.value.map((it) => ({ value: it.key, label: labelOf(it) })),
])

function labelOf({ name, channel, overrides }: ChannelEntry): string {
  const label = [name, formatChannel(channel)].filter(Boolean).join(' · ')
  return Object.keys(overrides?.own ?? {}).length > 0 ? t('scope.has-own', { label }) : label
}

function choose(key: string): void {
  const channel = key === EVERYWHERE ? undefined : key
  void router.push(linkTo({ view: 'settings', agent: props.agent, channel }))
}
</script>

<style scoped>
label {
  font-weight: 600;
}

.scope {
  flex: 0 1 360px;
}
</style>
