<template>
  <div class="ad-stack tasks">
    <el-select
      class="filter"
      :model-value="agent"
      :placeholder="t('all-agents')"
      :aria-label="t('filter')"
      filterable
      clearable
      @change="router.replace(linkTo({ view: 'tasks', agent: $event || undefined }))"
    >
      <el-option v-for="name in agents" :key="name" :value="name" />
    </el-select>
    <div :key="agent" class="ad-stack">
      <Activity :agent="agent" />
      <Schedules :agent="agent" />
      <Reminders :agent="agent" />
      <Runs :agent="agent" />
    </div>
  </div>
</template>

<script setup lang="ts">
import { computed } from 'vue'
import { useRouter } from 'vue-router'
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import { linkTo, usePlace } from '../shared/place'
import { textsOf } from '../shared/texts'
import Activity from './activity.vue'
import Reminders from './reminders.vue'
import Runs from './runs.vue'
import Schedules from './schedules.vue'

const t = textsOf('tasks')
const router = useRouter()
const place = usePlace()
const agent = computed(() => place.value.agent)
const { data: agents } = useLive(['agents'], () => call('agentNames'))
</script>

<style scoped>
.filter {
  max-width: 240px;
}

/* What each row of the panels says, a line under another. */
.tasks :deep(.lines) {
  display: grid;
  gap: 4px;
}
</style>
