<template>
  <Dialog :title="title" @opened="input?.focus()" @close="emit('close')">
    <form @submit.prevent="submit">
      <el-input ref="input" v-model="path" :aria-label="t('path')" placeholder="skills/dice.md" />
    </form>
    <p class="ad-muted">{{ t('path-hint') }}</p>
    <Failure :text="error" />
    <template #actions>
      <el-button type="primary" :disabled="!path.trim()" :loading="busy" @click="submit">
        {{ t('ok') }}
      </el-button>
    </template>
  </Dialog>
</template>

<script setup lang="ts">
import { ref } from 'vue'
import Dialog from '../shared/dialog.vue'
import Failure from '../shared/failure.vue'
import { useWork } from '../shared/work'
import { useText } from './text'

export interface Naming {
  title: string
  initial: string
  /** If it rejects, the dialog stays, with the reason. */
  apply(path: string): Promise<unknown>
}

const props = defineProps<Naming>()
const emit = defineEmits<{ close: [] }>()

const t = useText()
const input = ref<HTMLInputElement>()
const path = ref(props.initial)
const { busy, error, run } = useWork()

async function submit(): Promise<void> {
  if (!path.value.trim()) return
  await run(async () => {
    await props.apply(path.value.trim())
    emit('close')
  })
}
</script>
