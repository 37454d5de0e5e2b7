<template>
  <el-select
    class="filter"
    :model-value="agent"
    :placeholder="t('all-agents')"
    :aria-label="label"
    filterable
    clearable
    @change="emit('pick', $event || undefined)"
  >
    <el-option v-for="name in agents" :key="name" :value="name" />
  </el-select>
</template>

<script setup lang="ts">
import { call } from './call'
import { useLive } from './live'
import { textsOf } from './texts'

defineProps<{ agent?: string; label: string }>()
const emit = defineEmits<{ pick: [agent: string | undefined] }>()
const t = textsOf('shared')
const { data: agents } = useLive(['agents'], () => call('agentNames'))
</script>

<style scoped>
.filter {
  max-width: 240px;
}
</style>
