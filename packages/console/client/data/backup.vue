<template>
  <Panel
    v-if="state"
    :title="t('backup.title')"
    :hint="t(state.isOffered ? 'backup.hint' : 'backup.elsewhere')"
  >
    <template v-if="state.isOffered" #actions>
      <Action :disabled="state.isRunning" :run="download">
        {{ t(state.isRunning ? 'backup.running' : 'backup.download') }}
      </Action>
    </template>
    <Failure :text="state.last?.error && t('backup.failed', { reason: state.last.error })" />
    <div v-for="line in state.last?.gaps" :key="line">{{ line }}</div>
  </Panel>
</template>

<script setup lang="ts">
import Action from '../shared/action.vue'
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import { useLive } from '../shared/live'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'
import { saveLink } from '../transfer/bytes'

const t = textsOf('data')
const { data: state } = useLive(['files'], () => call('backupState'))

async function download(): Promise<void> {
  saveLink(await call('offerBackup'))
}
</script>
