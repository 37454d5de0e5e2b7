<template>
  <div class="drop" @dragover.prevent @drop.prevent="upload($event.dataTransfer?.files[0])">
    <el-button :disabled="busy" @click="picker?.click()">{{ t('install.choose') }}</el-button>
    <input ref="picker" type="file" hidden @change="uploadPicked" />
    <p class="ad-muted">{{ t('install.kinds') }}</p>
  </div>
  <form class="ad-row" @submit.prevent="clone">
    <label class="field ad-grow">
      {{ t('install.url') }}
      <el-input v-model.trim="url" placeholder="https://…/agent.git" :disabled="busy" />
    </label>
    <el-button class="fetch" native-type="submit" :disabled="!url || busy">
      {{ t('install.fetch') }}
    </el-button>
  </form>
  <p class="ad-muted">
    {{ t('install.limits', { mebibytes, files: formatNumber(limits.files) }) }}
  </p>
  <p v-if="busy" role="status">{{ t('install.reading') }}</p>
  <Failure :text="error" />
</template>

<script setup lang="ts">
import type { SourceItem, Staging } from 'koishi-plugin-agentdir'
import { computed, onUnmounted, ref } from 'vue'
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import { formatNumber } from '../shared/format'
import { textsOf } from '../shared/texts'
import { attempt, useWork } from '../shared/work'
import { readAsBase64 } from '../transfer/bytes'

const props = defineProps<{ limits: Staging['limits'] }>()
const emit = defineEmits<{ staged: [id: string, items: SourceItem[]] }>()
const t = textsOf('sharing')
const { busy, error, run } = useWork()
const picker = ref<HTMLInputElement>()
const url = ref('')
const mebibytes = computed(() => props.limits.bytes / 1024 ** 2)
/** The source that is being read. Once it has been, it is the dialog's to discard. */
let reading: string | undefined
let isClosed = false

onUnmounted(() => {
  isClosed = true
  if (reading) discard(reading)
})

function uploadPicked(event: Event): void {
  const input = event.target as HTMLInputElement
  upload(input.files?.[0])
  // Or picking the same file again, once it has been mended, would be no change.
  input.value = ''
}

function upload(file: File | undefined): void {
  if (!file) return
  void run(async () => {
    if (file.size > props.limits.bytes) {
      throw new Error(t('install.too-large', { name: file.name, mebibytes: mebibytes.value }))
    }
    await awaitItems(await call('stageUpload', file.name, await readAsBase64(file)))
  })
}

function clone(): void {
  void run(async () => awaitItems(await call('stageRepository', url.value)))
}

async function awaitItems(id: string): Promise<void> {
  if (isClosed) return discard(id)
  reading = id
  try {
    let items: SourceItem[] | null = null
    while (!items && !isClosed) items = await call('stagedItems', id)
    if (items) emit('staged', id, items)
  } finally {
    reading = undefined
  }
}

function discard(id: string): void {
  void attempt(() => call('discardStaged', id))
}
</script>

<style scoped>
.drop {
  display: grid;
  justify-items: center;
  gap: 10px;
  padding: 24px 16px;
  border: 1px dashed var(--k-color-border);
  border-radius: 8px;
  text-align: center;
}

.fetch {
  align-self: flex-end;
}
</style>
