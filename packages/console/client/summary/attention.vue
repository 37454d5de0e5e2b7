<template>
  <Panel v-if="summary.diagnostics.length > 0" :title="t('problems')">
    <Problems :agent="summary.name" :problems="summary.diagnostics" />
  </Panel>

  <Panel v-if="summary.pending.length > 0" :title="t('pending.title')" :hint="t('pending.hint')">
    <template #actions>
      <router-link class="ad-link" :to="linkTo({ view: 'access', agent: summary.name })">
        {{ t('pending.review') }}
      </router-link>
    </template>
    <ul class="ad-list">
      <li v-for="{ kind, name, title } in summary.pending" :key="`${kind}:${name}`">
        <span class="ad-grow">{{
          title?.[currentLocale()] ?? t(`pending.${kind}`, { name })
        }}</span>
      </li>
    </ul>
  </Panel>

  <Panel v-if="summary.limits.length > 0" :title="t('limits.title')" :hint="t('limits.hint')">
    <ul class="ad-list">
      <li v-for="{ limit, text, channels } in summary.limits" :key="limit">
        <div class="ad-grow">
          {{ text }}
          <div v-if="channels.length > 0" class="ad-muted">{{ whereOf(channels) }}</div>
        </div>
      </li>
    </ul>
  </Panel>
</template>

<script setup lang="ts">
import type { AgentSummary, KnownChannel } from 'koishi-plugin-agentdir'
import Panel from '../shared/panel.vue'
import { linkTo } from '../shared/place'
import Problems from '../shared/problems.vue'
import { currentLocale, textsOf } from '../shared/texts'

const NAMED_CHANNELS = 3

defineProps<{ summary: AgentSummary }>()

const t = textsOf('summary')

function whereOf(channels: KnownChannel[]): string {
  const named = channels.slice(0, NAMED_CHANNELS)
  const names = named.map(({ name, channel }) => name || channel.channelId).join(', ')
  const count = channels.length - named.length
  return t(count > 0 ? 'limits.in-more' : 'limits.in', { names, count })
}
</script>
