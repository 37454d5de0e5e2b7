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
        <ConfirmedAction
          :question="t('reminders.sure')"
          :yes="t('reminders.yes')"
          :no="t('reminders.no')"
          :run="() => call('cancelReminder', reminder.id)"
          >{{ t('reminders.cancel') }}</ConfirmedAction
        >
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
import ConfirmedAction from '../shared/confirmed-action.vue'
import { formatInZone } from '../shared/format'
import PagedPanel from '../shared/paged-panel.vue'
import { textsOf } from '../shared/texts'
import States from './states.vue'

defineProps<{ agent?: string }>()
const t = textsOf('tasks')

async function runNow(id: number): Promise<void> {
  await call('runReminder', id)
  message.success(t('started'))
}
</script>
