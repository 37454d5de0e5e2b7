<template>
  <Panel :title="t('script.title')">
    <template v-if="script" #actions>
      <el-select
        filterable
        class="picker"
        :model-value="script.name"
        :aria-label="t('script.title')"
        @update:model-value="picked = $event"
      >
        <el-option v-for="{ name } in scripts" :key="name" :value="name" :label="name" />
      </el-select>
    </template>
    <ScriptForm v-if="script" :key="script.name" :agent="agent" :script="script" />
    <p v-else class="ad-empty">{{ t('script.none') }}</p>
  </Panel>
</template>

<script setup lang="ts">
import type { TrialScript } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'
import { useRemembered } from './remembered'
import ScriptForm from './script-form.vue'

const props = defineProps<{ agent: string; scripts: TrialScript[] }>()

const t = textsOf('try')
const picked = useRemembered(`${props.agent}/script`, '')
const script = computed(
  () => props.scripts.find(({ name }) => name === picked.value) ?? props.scripts[0],
)
</script>

<style scoped>
.picker {
  width: 180px;
}
</style>
