<template>
  <Dialog :title="title" @close="emit('close')">
    <el-input
      v-model="typed"
      type="textarea"
      :autosize="{ minRows: 3, maxRows: 16 }"
      :aria-label="title"
    />
    <slot />
    <Failure :text="error" />
    <template #actions>
      <el-button type="primary" :loading="busy" @click="submit">{{ t('save') }}</el-button>
    </template>
  </Dialog>
</template>

<script setup lang="ts">
import { ref } from 'vue'
import Dialog from '../shared/dialog.vue'
import Failure from '../shared/failure.vue'
import { textsOf } from '../shared/texts'
import { useWork } from '../shared/work'

const props = defineProps<{
  title: string
  initial: string
  /** If it rejects, the dialog stays, with the reason. */
  apply(text: string): Promise<unknown>
}>()
const emit = defineEmits<{ close: [] }>()

const t = textsOf('data')
const typed = ref(props.initial)
const { busy, error, run } = useWork()

function submit(): Promise<void> {
  return run(async () => {
    await props.apply(typed.value)
    emit('close')
  })
}
</script>
