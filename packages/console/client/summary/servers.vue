<template>
  <Panel :title="t('servers.title')" :hint="servers.length === 0 ? t('servers.none') : undefined">
    <ul v-if="servers.length > 0" class="ad-list">
      <li v-for="{ name, state, tools, problem } in servers" :key="name">
        <span class="ad-grow">{{ name }}</span>
        <State :tone="TONES[state]">{{ t(`servers.${state}`) }}</State>
        <span v-if="problem || tools" class="ad-muted ad-grow detail">
          {{ problem ?? tools?.join(', ') }}
        </span>
      </li>
    </ul>
  </Panel>
</template>

<script setup lang="ts">
import type { McpStatus } from 'koishi-plugin-agentdir'
import Panel from '../shared/panel.vue'
import State from '../agents/state.vue'
import { textsOf } from '../shared/texts'

const TONES = {
  unapproved: 'warning',
  idle: 'quiet',
  starting: 'quiet',
  connected: 'success',
  unavailable: 'danger',
} as const

defineProps<{ servers: McpStatus[] }>()

const t = textsOf('summary')
</script>

<style scoped>
.detail {
  flex-basis: 100%;
}
</style>
