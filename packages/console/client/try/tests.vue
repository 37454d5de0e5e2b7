<template>
  <Panel :title="t('tests.title')" :hint="t('tests.hint')" :error="run.error">
    <template #actions>
      <el-tag
        v-if="report?.tests.length"
        :type="run.isStale ? 'info' : report.passed ? 'success' : 'danger'"
      >
        {{ t('tests.tally', { passed: passed.length, total: report.tests.length }) }}
      </el-tag>
      <el-button type="primary" :loading="run.isRunning" @click="start">
        {{ t('tests.run') }}
      </el-button>
    </template>
    <template v-if="report">
      <Stale :run="run" />
      <template v-if="errors.length">
        <strong>{{ t('tests.not-run') }}</strong>
        <Problems :agent="agent" :problems="errors" />
      </template>
      <ul v-else-if="report.tests.length" class="ad-list">
        <TestResult
          v-for="test in [...failed, ...passed]"
          :key="test.file"
          :agent="agent"
          :test="test"
          :is-stale="run.isStale"
        />
      </ul>
      <p v-else class="ad-empty">{{ t('tests.none') }}</p>
    </template>
  </Panel>
</template>

<script setup lang="ts">
import type { TestReport } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { call } from '../shared/call'
import Panel from '../shared/panel.vue'
import Problems from '../shared/problems.vue'
import { textsOf } from '../shared/texts'
import { useRun } from './run'
import Stale from './stale.vue'
import TestResult from './test-result.vue'

const props = defineProps<{ agent: string }>()

const t = textsOf('try')
const run = useRun<TestReport>()
const report = computed(() => run.result)
const errors = computed(
  () => report.value?.diagnostics.filter(({ severity }) => severity === 'error') ?? [],
)
const failed = computed(() => report.value?.tests.filter(({ runs }) => runs[0]?.failure) ?? [])
const passed = computed(() => report.value?.tests.filter(({ runs }) => !runs[0]?.failure) ?? [])

function start(): Promise<void> {
  return run.start(() => call('tryTests', props.agent))
}
</script>
