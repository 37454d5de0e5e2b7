<template>
  <li>
    <div class="ad-grow lines">
      <span
        ><AgentLink :agent="schedule.agent" /> / <strong>{{ schedule.name }}</strong></span
      >
      <span>{{ next }}</span>
      <span class="ad-muted">
        <span class="ad-code">{{ schedule.cron }}</span>
        <template v-if="schedule.script">
          · {{ t('schedules.script', { name: schedule.script }) }}</template
        >
      </span>
      <details v-if="schedule.prompt">
        <summary class="ad-muted">{{ t('schedules.prompt') }}</summary>
        <pre class="ad-code">{{ schedule.prompt }}</pre>
      </details>
    </div>
    <div class="ad-grow targets">
      <span v-if="schedule.targets.length === 0" class="ad-muted">{{
        t('schedules.nowhere')
      }}</span>
      <div v-for="target in targets" :key="target.key" class="ad-row">
        <span>{{ channelName(target.channel) }}</span>
        <States :paused="target.paused" :obstacle="target.obstacle" />
        <div class="ad-row buttons">
          <Action :disabled="target.running || !!target.obstacle" :run="() => runNow(target)">
            {{ t(target.running ? 'outcomes.running' : 'run') }}
          </Action>
          <Action :run="() => call('setSchedulePaused', refOf(target), !target.paused)">
            {{ t(target.paused ? 'resume' : 'pause') }}
          </Action>
        </div>
      </div>
      <el-button
        v-if="targets.length < schedule.targets.length"
        link
        type="primary"
        @click="showsAll = true"
      >
        {{ t('schedules.all', { n: schedule.targets.length }) }}
      </el-button>
    </div>
  </li>
</template>

<script setup lang="ts">
import { message } from '@koishijs/client'
import type { ScheduleRef, ScheduleState, ScheduleTarget } from 'koishi-plugin-agentdir'
import { computed, ref } from 'vue'
import Action from '../shared/action.vue'
import AgentLink from '../shared/agent-link.vue'
import { call } from '../shared/call'
import { channelName } from '../shared/channel-names'
import { formatInZone } from '../shared/format'
import { textsOf } from '../shared/texts'
import States from './states.vue'

const FIRST_TARGETS = 4

const props = defineProps<{ schedule: ScheduleState }>()
const t = textsOf('tasks')
const showsAll = ref(false)
const targets = computed(() =>
  props.schedule.targets.slice(0, showsAll.value ? undefined : FIRST_TARGETS),
)

const next = computed(() => {
  const { next: at, timezone, targets: all } = props.schedule
  if (at === undefined) return t('schedules.never')
  const isPaused = all.length > 0 && all.every(({ paused }) => paused)
  return isPaused
    ? t('schedules.paused')
    : t('schedules.next', { time: formatInZone(at, timezone) })
})

function refOf({ key }: ScheduleTarget): ScheduleRef {
  return { agent: props.schedule.agent, name: props.schedule.name, target: key }
}

async function runNow(target: ScheduleTarget): Promise<void> {
  await call('runSchedule', refOf(target))
  message.success(t('started'))
}
</script>

<style scoped>
.ad-list > li {
  align-items: flex-start;
  gap: 10px 24px;
}

.targets {
  display: grid;
  flex-basis: 280px;
  gap: 8px;
}

.buttons {
  margin-left: auto;
}
</style>
