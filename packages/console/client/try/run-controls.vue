<template>
  <div v-if="run.question" class="ad-stack question" role="alert">
    <strong>{{ t('confirm.question', { tool: run.question.tool }) }}</strong>
    <pre class="ad-code">{{ JSON.stringify(run.question.input, null, 2) }}</pre>
    <div class="ad-row">
      <el-button type="warning" @click="run.answer(true)">{{ t('confirm.yes') }}</el-button>
      <el-button @click="run.answer(false)">{{ t('confirm.no') }}</el-button>
    </div>
  </div>
  <div v-else class="ad-row">
    <el-button type="primary" native-type="submit" title="Ctrl+Enter" :loading="run.isRunning">
      {{ t('run') }}
    </el-button>
    <el-button v-if="run.isRunning" @click="run.stop()">{{ t('stop') }}</el-button>
  </div>
</template>

<script setup lang="ts">
import type { TrialResult } from 'koishi-plugin-agentdir'
import { textsOf } from '../shared/texts'
import type { Run } from './run'

defineProps<{ run: Run<TrialResult> }>()

const t = textsOf('try')
</script>

<style scoped>
.question {
  gap: 8px;
  padding: 12px;
  border-radius: 6px;
  background: color-mix(in srgb, var(--k-color-warning) 14%, transparent);
}
</style>
