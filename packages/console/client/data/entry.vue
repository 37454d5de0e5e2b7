<template>
  <li>
    <div class="ad-grow lines">
      <slot />
      <span class="ad-muted">{{ facts.filter(Boolean).join(' · ') }}</span>
    </div>
    <div class="ad-row">
      <el-button size="small" @click="emit('correct')">{{ t('correct') }}</el-button>
      <ConfirmedAction :question="t('sure')" :yes="t('delete')" :no="t('keep')" :run="remove">{{
        t('delete')
      }}</ConfirmedAction>
    </div>
  </li>
</template>

<script setup lang="ts">
import ConfirmedAction from '../shared/confirmed-action.vue'
import { textsOf } from '../shared/texts'

defineProps<{ facts: (string | false)[]; remove(): Promise<unknown> }>()
const emit = defineEmits<{ correct: [] }>()

const t = textsOf('data')
</script>

<style scoped>
.lines {
  display: grid;
  gap: 4px;
  overflow-wrap: anywhere;
}
</style>
