<template>
  <Panel
    :title="t('schedules.title')"
    :hint="schedules.length === 0 ? t('schedules.none') : undefined"
  >
    <template v-if="schedules.length > 0" #actions>
      <router-link class="ad-link" :to="linkTo({ view: 'tasks', agent })">
        {{ t('schedules.manage') }}
      </router-link>
    </template>
    <ul v-if="schedules.length > 0" class="ad-list">
      <li v-for="schedule in schedules" :key="schedule.name">
        <div class="ad-grow">
          {{ schedule.name }}
          <div class="ad-muted">
            <span class="ad-code">{{ schedule.cron }}</span> · {{ reachOf(schedule) }}
          </div>
        </div>
        <div class="when" :class="{ 'ad-muted': schedule.channels === 0 }">
          {{ schedule.next ? formatTime(schedule.next, schedule.timezone) : t('schedules.never') }}
          <div class="ad-muted">{{ schedule.timezone }}</div>
        </div>
      </li>
    </ul>
  </Panel>
</template>

<script setup lang="ts">
import type { ScheduleOutlook } from 'koishi-plugin-agentdir'
import { formatTime } from '../shared/format'
import Panel from '../shared/panel.vue'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'

defineProps<{ agent: string; schedules: ScheduleOutlook[] }>()

const t = textsOf('summary')

function reachOf({ channels: count, paused }: ScheduleOutlook): string {
  if (count === 0) return t(paused > 0 ? 'schedules.paused' : 'schedules.nowhere')
  return t(paused > 0 ? 'schedules.partly' : 'schedules.in', { count, paused })
}
</script>

<style scoped>
.when {
  text-align: right;
}
</style>
