<template>
  <el-form
    class="ad-stack form"
    label-position="top"
    @submit.prevent="submit"
    @keydown.ctrl.enter="submit"
    @keydown.meta.enter="submit"
  >
    <div class="ad-row">
      <span class="ad-grow">{{ script.description }}</span>
      <FileLink class="ad-code" :agent="agent" :file="script.file" />
    </div>
    <Field v-for="input in inputs" :key="input.name" v-model="fields[input.name]" :input="input" />
    <RunControls :run="run" />
  </el-form>
  <Outcome :agent="agent" :run="run" />
</template>

<script setup lang="ts">
import type { ScriptInput, TrialResult, TrialScript } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { call } from '../shared/call'
import FileLink from '../shared/file-link.vue'
import { textsOf } from '../shared/texts'
import Field from './field.vue'
import { type Fields, readFields } from './inputs'
import Outcome from './outcome.vue'
import { useRemembered } from './remembered'
import { useRun } from './run'
import RunControls from './run-controls.vue'

/** The one field of a script that declares no inputs, and so takes any. */
const ANY: ScriptInput = { name: 'inputs', type: 'object', required: false }

const props = defineProps<{ agent: string; script: TrialScript }>()

const t = textsOf('try')
const run = useRun<TrialResult>()
const fields = useRemembered<Fields>(`${props.agent}/inputs/${props.script.name}`, {})
const inputs = computed(() => props.script.inputs ?? [ANY])

function submit(): Promise<void> {
  const { agent, script } = props
  return run.start(() => {
    const values = readFields(inputs.value, fields.value, t)
    return call('tryScript', agent, script.name, script.inputs ? values : (values.inputs ?? {}))
  })
}
</script>

<style scoped>
.form {
  gap: 12px;
}
</style>
