<template>
  <div class="heading">
    <span class="initial" aria-hidden="true">{{ [...agent.name][0] }}</span>
    <div class="title">
      <h2 :title="agent.name">{{ agent.name }}</h2>
      <State :tone="state.tone">{{ state.text }}</State>
    </div>
    <slot />
  </div>
</template>

<script setup lang="ts">
import type { AgentOverview, Concern } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { textsOf } from '../shared/texts'
import State from './state.vue'

const TONES = { good: 'success', flawed: 'warning', stale: 'danger', broken: 'danger' } as const

const props = defineProps<{ agent: AgentOverview; concerns: Concern[] }>()

const t = textsOf('agents')
const attentionText = textsOf('attention')

/** The worst that is true of it. A request that awaits approval is no fault. */
const state = computed(() => {
  const { health, counts } = props.agent
  const ofFiles = { tone: TONES[health], text: t(`health.${health}`, { count: counts.problems }) }
  if (ofFiles.tone === 'danger') return ofFiles
  const model = props.concerns.find(({ kind }) => kind === 'model' || kind === 'no-model')
  if (model) return { tone: 'danger', text: attentionText(`state.${model.kind}`) } as const
  if (health === 'flawed' || props.concerns.every(({ kind }) => kind === 'approval')) return ofFiles
  return { tone: 'warning', text: attentionText('state.other') } as const
})
</script>

<style scoped>
.heading {
  display: flex;
  align-items: center;
  gap: 12px;
}

.initial {
  display: grid;
  flex: none;
  place-items: center;
  width: 42px;
  height: 42px;
  border-radius: 10px;
  background: color-mix(in srgb, var(--k-color-active) 14%, transparent);
  color: var(--k-color-active);
  font-size: 19px;
  font-weight: 600;
  text-transform: uppercase;
}

.title {
  flex: 1;
  min-width: 0;
}

h2 {
  margin: 0;
  overflow: hidden;
  font-size: 16px;
  font-weight: 600;
  line-height: 1.4;
  text-overflow: ellipsis;
  white-space: nowrap;
}
</style>
