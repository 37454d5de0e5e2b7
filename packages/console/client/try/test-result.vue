<template>
  <li>
    <el-tag
      size="small"
      :type="isStale ? 'info' : failure ? 'danger' : 'success'"
      disable-transitions
    >
      {{ t(failure ? 'tests.failed' : 'tests.passed') }}
    </el-tag>
    <span class="ad-grow">{{ test.name ?? test.file }}</span>
    <FileLink class="ad-code" :agent="agent" :file="test.file" :line="failure?.line" />
    <div v-if="failure" class="ad-stack detail">
      <span class="reason">{{ failure.message }}</span>
      <template v-for="side in ['expected', 'actual'] as const" :key="side">
        <template v-if="failure[side] !== undefined">
          <span class="ad-muted">{{ t(`tests.${side}`) }}</span>
          <pre class="ad-code">{{ failure[side] }}</pre>
        </template>
      </template>
    </div>
    <details v-if="transcript.length" class="detail">
      <summary class="ad-muted">{{ t('tests.transcript') }}</summary>
      <pre class="ad-code">{{ transcript.map(describe).join('\n') }}</pre>
    </details>
  </li>
</template>

<script setup lang="ts">
import type { Happening, TestResult } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import FileLink from '../shared/file-link.vue'
import { textsOf } from '../shared/texts'

type Call = Extract<Happening, { kind: 'call' }>['call']

const props = defineProps<{ agent: string; test: TestResult; isStale: boolean }>()

const t = textsOf('try')
const failure = computed(() => props.test.runs[0]?.failure)
const transcript = computed(() => props.test.runs[0]?.transcript ?? [])

function describe(happening: Happening): string {
  switch (happening.kind) {
    case 'message':
      return `${happening.from}: ${happening.text}`
    case 'reply':
      return `${props.agent}: ${happening.text}`
    case 'call':
      return describeCall(happening.call, '  ')
    case 'wait':
      return t('tests.wait', { until: happening.until })
    case 'schedule':
      return [t('tests.schedule', { name: happening.name }), happening.error].join(' ')
    case 'note':
      return `(${happening.text})`
  }
}

function describeCall({ tool, input, output, calls }: Call, indent: string): string {
  const line = `${indent}${tool} ${JSON.stringify(input) ?? ''} → ${output}`
  return [line, ...calls.map((inner) => describeCall(inner, `${indent}  `))].join('\n')
}
</script>

<style scoped>
.detail {
  flex-basis: 100%;
  gap: 4px;
  min-width: 0;
}

.reason {
  color: var(--k-color-danger);
  overflow-wrap: anywhere;
}
</style>
