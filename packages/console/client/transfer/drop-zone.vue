<template>
  <div
    class="zone"
    :class="{ over: isOver }"
    @dragover="onDragOver"
    @dragleave="isOver = false"
    @drop="onDrop"
  >
    <el-alert
      v-if="unfinished[agent] && !upload"
      type="warning"
      show-icon
      :title="t('unfinished', unfinished[agent])"
      @close="delete unfinished[agent]"
    />
    <slot :open="() => (upload = { folder })" />
    <UploadDialog v-if="upload" :agent="agent" v-bind="upload" @close="upload = undefined" />
  </div>
</template>

<script setup lang="ts">
// Uploads what is dropped on it. An element inside can name its own folder with `data-folder`.
import { socket } from '@koishijs/client'
import { useEventListener } from '@vueuse/core'
import { ref, shallowRef, watch } from 'vue'
import { textsOf } from '../shared/texts'
import { attempt } from '../shared/work'
import { fromDrop, type Picked } from './picked'
import { unfinished } from './upload'
import UploadDialog from './upload-dialog.vue'

const props = defineProps<{ agent: string; folder: string }>()
defineSlots<{ default(props: { open(): void }): unknown }>()

const t = textsOf('transfer')
const isOver = ref(false)
const upload = shallowRef<{ folder: string; dropped?: Picked }>()

function hasFiles(event: DragEvent): event is DragEvent & { dataTransfer: DataTransfer } {
  return event.dataTransfer?.types.includes('Files') ?? false
}

function onDragOver(event: DragEvent): void {
  if (!hasFiles(event)) return
  event.preventDefault()
  event.dataTransfer.dropEffect = 'copy'
  isOver.value = true
}

async function onDrop(event: DragEvent): Promise<void> {
  isOver.value = false
  if (!hasFiles(event)) return
  event.preventDefault()
  const named = (event.target as Element).closest<HTMLElement>('[data-folder]')
  const folder = named?.dataset.folder ?? props.folder
  await attempt(
    async () => (upload.value = { folder, dropped: await fromDrop(event.dataTransfer) }),
  )
}

// A call that was under way would hang for a minute, and with it the dialog.
watch(socket, () => {
  if (unfinished.value[props.agent]) upload.value = undefined
})

// The browser would leave the page to show a file that lands beside the open dialog.
useEventListener(['dragover', 'drop'], (event: DragEvent) => {
  if (upload.value && hasFiles(event)) event.preventDefault()
})
</script>

<style scoped>
.zone {
  display: flex;
  flex-direction: column;
  gap: 12px;
  height: 100%;
  border-radius: 10px;
}

.zone > .el-alert {
  flex: none;
}

.over {
  outline: 2px dashed var(--k-color-active);
  outline-offset: 3px;
}
</style>
