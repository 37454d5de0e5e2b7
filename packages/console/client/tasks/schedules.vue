<template>
  <PagedPanel
    v-slot="{ items }"
    :title="t('schedules.title')"
    :empty="t('schedules.none')"
    :topics="['schedules', 'agents', 'bindings', 'holds']"
    :load="(paging) => call('listSchedules', { ...paging, agent })"
  >
    <Schedule
      v-for="schedule in items"
      :key="`${schedule.agent}/${schedule.name}`"
      :schedule="schedule"
    />
  </PagedPanel>
</template>

<script setup lang="ts">
import { call } from '../shared/call'
import PagedPanel from '../shared/paged-panel.vue'
import { textsOf } from '../shared/texts'
import Schedule from './schedule.vue'

defineProps<{ agent?: string }>()
const t = textsOf('tasks')
</script>
