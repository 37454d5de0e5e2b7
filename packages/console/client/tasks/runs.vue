<template>
  <PagedPanel
    v-slot="{ items }"
    :title="t('runs.title')"
    :hint="t('runs.hint')"
    :empty="t('runs.none')"
    :topics="['schedules']"
    :load="(paging) => call('listRuns', { ...paging, agent })"
  >
    <li v-for="run in items" :key="run.id">
      <div class="ad-grow lines">
        <span
          ><AgentLink :agent="run.agent" /> / {{ t(`origins.${run.origin}`) }}
          <strong>{{ run.title }}</strong></span
        >
        <span class="ad-muted">
          {{ formatTime(run.slot) }} · {{ channelName(run.channel) }}
          <template v-if="run.manual"> · {{ t('runs.manual') }}</template>
        </span>
        <span v-if="run.detail" class="ad-muted">{{ detailOf(run) }}</span>
      </div>
      <Outcome v-if="run.problem" outcome="refused" />
      <el-tag v-else :type="TAGS[run.outcome]" disable-transitions>{{
        t(`outcomes.${run.outcome}`)
      }}</el-tag>
    </li>
  </PagedPanel>
</template>

<script setup lang="ts">
import type { TagProps } from 'element-plus'
import type { TaskRun } from 'koishi-plugin-agentdir'
import { withoutAdvice } from '../ledger/advice'
import Outcome from '../ledger/outcome.vue'
import AgentLink from '../shared/agent-link.vue'
import { call } from '../shared/call'
import { channelName } from '../shared/channel-names'
import { formatTime } from '../shared/format'
import PagedPanel from '../shared/paged-panel.vue'
import { textsOf } from '../shared/texts'

const TAGS: Record<TaskRun['outcome'], TagProps['type']> = {
  running: 'primary',
  done: 'success',
  undelivered: 'danger',
  failed: 'danger',
  interrupted: 'warning',
  missed: 'info',
}

const STOPS = ['budget', 'tool-budget', 'repeated-failure', 'repeated-send', 'declined']

defineProps<{ agent?: string }>()
const t = textsOf('tasks')

/** That of a missed run is the hold that it was missed for. Others are a stop's code, or words. */
function detailOf({ outcome, detail, problem }: TaskRun): string {
  if (problem) return textsOf('ledger')(`problem.${problem}`)
  if (outcome === 'missed') return t(`obstacles.${detail}`)
  return STOPS.includes(detail) ? t(`stops.${detail}`) : withoutAdvice(detail)
}
</script>
