<template>
  <el-dialog
    model-value
    append-to-body
    class="ad-dialog"
    width="min(460px, 92vw)"
    :title="title"
    @opened="input?.focus()"
    @close="emit('close')"
  >
    <form class="ad-stack" @submit.prevent="submit">
      <el-input ref="input" v-model="path" :aria-label="t('path')" placeholder="skills/dice.md" />
      <el-alert v-if="error" type="error" :title="error" :closable="false" show-icon />
      <span v-else class="ad-muted">{{ t('path-hint') }}</span>
      <div class="ad-row buttons">
        <el-button @click="emit('close')">{{ t('cancel') }}</el-button>
        <el-button type="primary" native-type="submit" :disabled="!path.trim()" :loading="isBusy">
          {{ t('ok') }}
        </el-button>
      </div>
    </form>
  </el-dialog>
</template>

<script setup lang="ts">
import { ref } from 'vue'
import { messageOf } from '../shared/call'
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
const error = ref<string>()
const isBusy = ref(false)

async function submit(): Promise<void> {
  isBusy.value = true
  try {
    await props.apply(path.value.trim())
    emit('close')
  } catch (refusal) {
    error.value = messageOf(refusal)
  } finally {
    isBusy.value = false
  }
}
</script>

<style scoped>
.buttons {
  justify-content: flex-end;
}
</style>
