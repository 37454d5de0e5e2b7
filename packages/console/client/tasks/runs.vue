<template>
  <PagedPanel
    :title="t('runs.title')"
    :hint="list.data?.total ? t('runs.hint') : undefined"
    :empty="t('runs.none')"
    :list="list"
    @page="list.page = $event"
  >
    <li v-for="run in list.data?.items" :key="run.id">
      <div class="ad-grow lines">
        <span><AgentLink :agent="run.agent" /> / {{ run.name ?? t('origins.reminder') }}</span>
        <span class="ad-muted">
          {{ formatTime(run.slot) }} · {{ run.channel }}
          <template v-if="run.manual"> · {{ t('runs.manual') }}</template>
        </span>
        <span v-if="run.detail" class="ad-muted">{{ detailOf(run) }}</span>
      </div>
      <el-tag :type="TAGS[run.outcome]" disable-transitions>{{
        t(`outcomes.${run.outcome}`)
      }}</el-tag>
    </li>
  </PagedPanel>
</template>

<script setup lang="ts">
import type { TagProps } from 'element-plus'
import type { TaskRun } from 'koishi-plugin-agentdir'
import AgentLink from '../shared/agent-link.vue'
import { call } from '../shared/call'
import { formatTime } from '../shared/format'
import { usePaged } from './paged'
import PagedPanel from './paged-panel.vue'
import { useText } from './text'

const TAGS: Record<TaskRun['outcome'], TagProps['type']> = {
  running: 'primary',
  done: 'success',
  undelivered: 'danger',
  failed: 'danger',
  interrupted: 'warning',
  missed: 'info',
}

const props = defineProps<{ agent?: string }>()
const t = useText()
const list = usePaged(['schedules'], props.agent, (query) => call('listRuns', query))

/** That of a missed run is the hold that it was missed for. */
function detailOf({ outcome, detail }: TaskRun): string {
  return outcome === 'missed' ? t(`obstacles.${detail}`) : detail
}
</script>
