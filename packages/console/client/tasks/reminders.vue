<template>
  <PagedPanel
    v-slot="{ items }"
    :title="t('reminders.title')"
    :hint="t('reminders.hint')"
    :empty="t('reminders.none')"
    :topics="['reminders', 'agents', 'bindings', 'holds']"
    :load="(paging) => call('listReminders', { ...paging, agent })"
  >
    <li v-for="reminder in items" :key="reminder.id">
      <div class="ad-grow lines">
        <strong>{{ reminder.text }}</strong>
        <div class="ad-row">
          {{ formatInZone(reminder.dueAt, reminder.timezone) }} ·
          {{ t(`repeats.${reminder.repeat}`) }}
          <el-tag v-if="reminder.isTask" size="small" disable-transitions>{{
            t('reminders.task')
          }}</el-tag>
          <States :paused="reminder.paused" :obstacle="reminder.obstacle" />
        </div>
        <span class="ad-muted">
          <AgentLink :agent="reminder.agent" /> ·
          {{ channelName(reminder.channel, reminder.memberName) }} · {{ reminder.memberName }} · #{{
            reminder.id
          }}
        </span>
      </div>
      <div class="ad-row">
        <Action :disabled="!!reminder.obstacle" :run="() => runNow(reminder.id)">{{
          t('run')
        }}</Action>
        <Action :run="() => call('setReminderPaused', reminder.id, !reminder.paused)">
          {{ t(reminder.paused ? 'resume' : 'pause') }}
        </Action>
        <el-popconfirm
          :title="t('reminders.sure')"
          :confirm-button-text="t('reminders.yes')"
          :cancel-button-text="t('reminders.no')"
          confirm-button-type="danger"
          :persistent="false"
          :width="260"
          @confirm="attempt(() => call('cancelReminder', reminder.id))"
        >
          <template #reference>
            <el-button size="small">{{ t('reminders.cancel') }}</el-button>
          </template>
        </el-popconfirm>
      </div>
    </li>
  </PagedPanel>
</template>

<script setup lang="ts">
import { message } from '@koishijs/client'
import Action from '../shared/action.vue'
import AgentLink from '../shared/agent-link.vue'
import { call } from '../shared/call'
import { channelName } from '../shared/channel-names'
import { formatInZone } from '../shared/format'
import { textsOf } from '../shared/texts'
import { attempt } from '../shared/work'
import PagedPanel from './paged-panel.vue'
import States from './states.vue'

defineProps<{ agent?: string }>()
const t = textsOf('tasks')

async function runNow(id: number): Promise<void> {
  await call('runReminder', id)
  message.success(t('started'))
}
</script>
