<template>
  <Panel v-if="concerns.length > 0" class="attention" :title="t('title')">
    <ul class="ad-list" :aria-label="t('title')">
      <Item v-for="concern in shown" :key="keyOf(concern)" :concern="concern" :agent="agent" />
    </ul>
    <div v-if="shown.length < concerns.length">
      <el-button data-harmless link type="primary" @click="showsAll = true">
        {{ t('all', { count: concerns.length }) }}
      </el-button>
    </div>
  </Panel>
</template>

<script setup lang="ts">
import type { AgentsConcern } from 'koishi-plugin-agentdir'
import { computed, ref } from 'vue'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'
import Item from './item.vue'

const SHOWN_AT_FIRST = 4

const props = defineProps<{
  concerns: AgentsConcern[]
  /** Set on that agent's own page. */
  agent?: string
}>()

const t = textsOf('attention')
const showsAll = ref(false)
const shown = computed(() => props.concerns.slice(0, showsAll.value ? undefined : SHOWN_AT_FIRST))

function keyOf({ kind, name, file, agents, text }: AgentsConcern): string {
  return JSON.stringify(kind === 'model' ? [kind, name] : [kind, name, file, agents, text])
}
</script>

<style scoped>
.attention {
  gap: 4px;
  border-color: var(--k-color-warning);
}
</style>
