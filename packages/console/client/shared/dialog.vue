<template>
  <el-dialog
    :model-value="true"
    :title="title"
    width="min(600px, 94vw)"
    align-center
    class="ad-dialog"
    append-to-body
    :close-on-click-modal="false"
    @close="emit('close')"
    @opened="emit('opened')"
  >
    <div class="ad-stack body"><slot /></div>
    <template #footer>
      <el-button @click="emit('close')">{{ t(informs ? 'close' : 'cancel') }}</el-button>
      <slot name="actions" />
    </template>
  </el-dialog>
</template>

<script setup lang="ts">
import { useEventListener } from '@vueuse/core'
import { onDeactivated } from 'vue'
import { textsOf } from './texts'

defineProps<{
  title: string
  /** It asks nothing, so there is nothing to cancel. */
  informs?: boolean
}>()
const emit = defineEmits<{ close: []; opened: [] }>()
const t = textsOf('shared')

// It hangs on the body, so it would stay over whatever Back or a link leads to.
useEventListener('popstate', () => emit('close'))
onDeactivated(() => emit('close'))
</script>

<style scoped>
.body {
  gap: 12px;
  max-height: calc(100dvh - 170px);
  overflow-y: auto;
  line-height: 1.5;
  text-align: start;
}

.body > :deep(*) {
  flex: none;
}

.body :deep(p) {
  margin: 0;
  overflow-wrap: anywhere;
}

.body :deep(.field) {
  display: grid;
  gap: 4px;
}
</style>
