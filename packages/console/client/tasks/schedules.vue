<template>
  <PagedPanel
    :title="t('schedules.title')"
    :empty="t('schedules.none')"
    :list="list"
    @page="list.page = $event"
  >
    <Schedule
      v-for="schedule in list.data?.items"
      :key="`${schedule.agent}/${schedule.name}`"
      :schedule="schedule"
    />
  </PagedPanel>
</template>

<script setup lang="ts">
import { call } from '../shared/call'
import { usePaged } from './paged'
import PagedPanel from './paged-panel.vue'
import Schedule from './schedule.vue'
import { useText } from './text'

const props = defineProps<{ agent?: string }>()
const t = useText()
const list = usePaged(['schedules', 'agents', 'bindings', 'holds'], props.agent, (query) =>
  call('listSchedules', query),
)
</script>
