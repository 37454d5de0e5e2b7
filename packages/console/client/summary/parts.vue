<template>
  <Panel
    :title="t(`parts.${kind}.title`)"
    :hint="parts.length === 0 ? t(`parts.${kind}.none`) : undefined"
  >
    <ul v-if="parts.length > 0" class="ad-list">
      <li v-for="{ name, description, file, command } in shown" :key="name">
        <router-link class="ad-link ad-grow" :to="linkTo({ view: 'files', agent, file })">
          {{ name }}
        </router-link>
        <span v-if="command" class="ad-muted">{{ t('parts.command', { command }) }}</span>
        <span v-if="description" class="ad-muted ad-two-lines description" :title="description">
          {{ description }}
        </span>
      </li>
    </ul>
    <el-button v-if="shown.length < parts.length" text @click="isOpen = true">
      {{ t('parts.all', { count: parts.length }) }}
    </el-button>
  </Panel>
</template>

<script setup lang="ts">
import type { AgentPart } from 'koishi-plugin-agentdir'
import { computed, ref } from 'vue'
import Panel from '../shared/panel.vue'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'

const AT_FIRST = 8

const props = defineProps<{
  agent: string
  kind: 'skills' | 'scripts' | 'modules'
  parts: AgentPart[]
}>()

const t = textsOf('summary')
const isOpen = ref(false)
const shown = computed(() => (isOpen.value ? props.parts : props.parts.slice(0, AT_FIRST)))
</script>

<style scoped>
.description {
  flex-basis: 100%;
}
</style>
