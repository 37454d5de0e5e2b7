<template>
  <el-popconfirm
    :title="question"
    :confirm-button-text="yes"
    :cancel-button-text="no"
    confirm-button-type="danger"
    :persistent="false"
    :width="260"
    @confirm="attempt(run)"
  >
    <template #reference>
      <el-button size="small"><slot /></el-button>
    </template>
  </el-popconfirm>
</template>

<script setup lang="ts">
// A row's button for what cannot be undone. It asks first, and shows a failure.
import { attempt } from './work'

defineProps<{ question: string; yes: string; no: string; run: () => Promise<unknown> }>()
</script>
