<template>
  <Panel :title="t('code.title')" :hint="t('code.hint', { modules: modules.join(', ') })">
    <form class="ad-stack form" @submit.prevent="submit">
      <Editor
        v-model="code"
        path="code.js"
        :label="t('code.title')"
        @submit="submit"
        @drop="declineFile"
      />
      <RunControls :run="run" />
    </form>
    <Outcome :agent="agent" :run="run" />
  </Panel>
</template>

<script setup lang="ts">
import { message } from '@koishijs/client'
import type { TrialResult } from 'koishi-plugin-agentdir'
import Editor from '../editor/editor.vue'
import { call } from '../shared/call'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'
import Outcome from './outcome.vue'
import { useRemembered } from './remembered'
import { useRun } from './run'
import RunControls from './run-controls.vue'

const EXAMPLE = `const { ls } = await import('agentdir')\nreturn await ls('.')\n`

const props = defineProps<{ agent: string; modules: string[] }>()

const t = textsOf('try')
const run = useRun<TrialResult>()
const code = useRemembered(`${props.agent}/code`, EXAMPLE)

function declineFile({ dataTransfer }: DragEvent): void {
  if (dataTransfer?.types.includes('Files')) message.error({ message: t('code.no-files') })
}

function submit(): Promise<void> {
  return run.start(() => call('tryCode', props.agent, code.value))
}
</script>

<style scoped>
.form {
  gap: 12px;
}

.editor {
  height: 180px;
  border: 1px solid var(--k-color-divider);
  border-radius: 6px;
  resize: vertical;
}

.editor:focus-within {
  border-color: var(--k-color-active);
}
</style>
