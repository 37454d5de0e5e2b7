<template>
  <div class="ad-stack tasks">
    <AgentFilter
      :agent="agent"
      :label="t('filter')"
      @pick="router.replace(linkTo({ view: 'tasks', agent: $event }))"
    />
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
import AgentFilter from '../shared/agent-filter.vue'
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
</script>

<style scoped>
/* What each row of the panels says, a line under another. */
.tasks :deep(.lines) {
  display: grid;
  gap: 4px;
}
</style>
