<template>
  <el-button size="small" :loading="busy" @click="start"><slot /></el-button>
</template>

<script setup lang="ts">
// A button that does its work once at a time, and shows a failure.
import { ref } from 'vue'
import { attempt } from './work'

const props = defineProps<{ run: () => Promise<unknown> }>()
const busy = ref(false)

async function start(): Promise<void> {
  if (busy.value) return
  busy.value = true
  await attempt(props.run)
  busy.value = false
}
</script>
