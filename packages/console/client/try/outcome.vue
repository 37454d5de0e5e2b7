<template>
  <Failure :text="run.error" />
  <div v-if="result" class="ad-stack outcome" role="status">
    <Stale :run="run" />
    <div class="ad-row">
      <el-tag
        :type="run.isStale || result.outdated ? 'info' : TAGS[result.outcome]"
        disable-transitions
      >
        {{ t(`outcome.${result.outcome}`) }}
      </el-tag>
      <el-tag v-if="result.outdated" type="warning" disable-transitions>
        {{ t('result.outdated') }}
      </el-tag>
      <span class="ad-muted">{{ formatDuration(result.ms) }}</span>
      <FileLink
        v-if="result.place"
        class="ad-code"
        :agent="agent"
        :file="result.place.file"
        :line="result.place.line"
      />
      <router-link class="ad-link trace" :to="linkTo({ view: 'ledger', agent, turn: result.turn })">
        {{ t('result.trace') }}
      </router-link>
    </div>
    <pre v-if="result.outcome !== 'stopped'" class="ad-code">{{ wordsOf(result) }}</pre>
    <span v-if="result.cut" class="ad-muted">{{ t('result.cut') }}</span>
    <template v-if="result.post && result.post !== result.output">
      <span class="ad-muted">{{ t('result.post') }}</span>
      <pre class="ad-code">{{ result.post }}</pre>
    </template>
    <div v-if="result.images.length" class="ad-row">
      <img v-for="(url, index) in result.images" :key="index" :src="url" :alt="t('result.image')" />
    </div>
    <template v-if="result.logs.length">
      <span class="ad-muted">{{ t('result.logs') }}</span>
      <pre class="ad-code">{{ result.logs.join('\n') }}</pre>
    </template>
  </div>
</template>

<script setup lang="ts">
import type { TrialResult } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { withoutAdvice } from '../ledger/advice'
import Failure from '../shared/failure.vue'
import FileLink from '../shared/file-link.vue'
import { formatDuration } from '../shared/format'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'
import type { Run } from './run'
import Stale from './stale.vue'

const TAGS = { ok: 'success', failed: 'danger', refused: 'warning', stopped: 'info' } as const

const props = defineProps<{ agent: string; run: Run<TrialResult> }>()

const t = textsOf('try')
const result = computed(() => props.run.result)

/** The words of a refusal are for the model. */
function wordsOf({ outcome, output, refusal }: TrialResult): string {
  if (outcome === 'ok') return indented(output)
  if (!refusal) return withoutAdvice(output)
  return `${refusal.tool}: ${textsOf('ledger')(`problem.${refusal.problem ?? 'other'}`)}`
}

/** Only JSON as the sandbox writes it: any other text would change, as in its long numbers. */
function indented(output: string): string {
  try {
    const value: unknown = JSON.parse(output)
    return JSON.stringify(value) === output ? JSON.stringify(value, null, 2) : output
  } catch {
    return output
  }
}
</script>

<style scoped>
.outcome {
  gap: 8px;
  padding-top: 12px;
  border-top: 1px solid var(--k-color-divider);
}

.trace {
  margin-left: auto;
  font-size: 13px;
}

img {
  max-width: 100%;
  max-height: 320px;
  border: 1px solid var(--k-color-divider);
  border-radius: 6px;
}
</style>
