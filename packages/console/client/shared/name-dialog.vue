<template>
  <Dialog :title="title" @opened="input?.focus()" @close="emit('close')">
    <slot />
    <form @submit.prevent="submit">
      <label class="field">
        {{ label }}
        <el-input ref="input" v-model="typed" :placeholder="example" />
      </label>
    </form>
    <p class="ad-muted">{{ hint }}</p>
    <Failure :text="error" />
    <template #actions>
      <el-button type="primary" :disabled="!name" :loading="busy" @click="submit">
        {{ submitText }}
      </el-button>
    </template>
  </Dialog>
</template>

<script setup lang="ts">
import { computed, ref } from 'vue'
import Dialog from './dialog.vue'
import Failure from './failure.vue'
import { useWork } from './work'

const props = defineProps<{
  title: string
  label: string
  example: string
  hint: string
  submitText: string
  initial?: string
  /** If it rejects, the dialog stays, with the reason. */
  apply(name: string): Promise<unknown>
}>()
const emit = defineEmits<{ close: [] }>()

const input = ref<HTMLInputElement>()
const typed = ref(props.initial ?? '')
const name = computed(() => typed.value.trim())
const { busy, error, run } = useWork()

async function submit(): Promise<void> {
  if (!name.value) return
  await run(async () => {
    await props.apply(name.value)
    emit('close')
  })
}
</script>
