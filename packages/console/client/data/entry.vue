<template>
  <li>
    <div class="ad-grow lines">
      <slot />
      <span class="ad-muted">{{ facts.filter(Boolean).join(' · ') }}</span>
    </div>
    <div class="ad-row">
      <el-button size="small" @click="emit('correct')">{{ t('correct') }}</el-button>
      <el-popconfirm
        :title="t('sure')"
        :confirm-button-text="t('delete')"
        :cancel-button-text="t('keep')"
        confirm-button-type="danger"
        :persistent="false"
        :width="260"
        @confirm="attempt(remove)"
      >
        <template #reference>
          <el-button size="small">{{ t('delete') }}</el-button>
        </template>
      </el-popconfirm>
    </div>
  </li>
</template>

<script setup lang="ts">
import { textsOf } from '../shared/texts'
import { attempt } from '../shared/work'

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
