<template>
  <span>
    <el-button :loading="busy" @click="run(download)">{{ t('export.button') }}</el-button>
    <Dialog
      v-if="error || remarks.length > 0"
      :title="t(error ? 'export.refused' : 'export.done', { agent })"
      informs
      @close="dismiss"
    >
      <Failure :text="error" />
      <p v-for="remark in remarks" :key="remark">{{ remark }}</p>
    </Dialog>
  </span>
</template>

<script setup lang="ts">
import { ref } from 'vue'
import { call } from '../shared/call'
import Dialog from '../shared/dialog.vue'
import Failure from '../shared/failure.vue'
import { textsOf } from '../shared/texts'
import { useWork } from '../shared/work'
import { fromBase64, saveFile } from '../transfer/bytes'

const props = defineProps<{ agent: string }>()
const t = textsOf('sharing')
const { busy, error, run } = useWork()
const remarks = ref<string[]>([])

async function download(): Promise<void> {
  const { base64, leftOut, variables } = await call('exportAgent', props.agent)
  saveFile(new File([fromBase64(base64)], `${props.agent}.zip`, { type: 'application/zip' }))
  remarks.value = Object.entries({ 'left-out': leftOut, 'export.variables': variables })
    .filter(([, names]) => names.length > 0)
    .map(([key, names]) => t(key, { names: names.join(', ') }))
}

function dismiss(): void {
  error.value = undefined
  remarks.value = []
}
</script>
