<template>
  <Panel ref="panel" class="setup" :title="t('title')" :error="error">
    <template v-if="progress && step">
      <Steps :progress="progress" :current="step" />
      <p>{{ t(`advice.${step}`) }}</p>
      <ModelStep v-if="step === 'model'" :progress="progress" />
      <AgentStep v-else-if="step === 'agent'" />
      <PlatformStep v-else-if="step === 'platform'" :is-writable="progress.isWritable" />
      <BindingStep v-else :is-done="Object.values(progress.steps).every(Boolean)" />
      <div v-if="next" class="ad-row next">
        <el-button
          data-harmless
          :type="progress.steps[step] ? 'primary' : undefined"
          @click="router.push(linkTo({ view: 'setup', step: next }))"
        >
          {{ t('next', { step: t(`steps.${next}`) }) }}
        </el-button>
      </div>
    </template>
    <el-skeleton v-else-if="!error" :rows="4" animated />
  </Panel>
</template>

<script setup lang="ts">
import { router } from '@koishijs/client'
import { type ComponentPublicInstance, computed, onActivated, ref, watch } from 'vue'
import type { Step } from '../../src/setup/progress'
import Panel from '../shared/panel.vue'
import { linkTo, usePlace } from '../shared/place'
import { textsOf } from '../shared/texts'
import AgentStep from './agent-step.vue'
import BindingStep from './binding-step.vue'
import ModelStep from './model-step.vue'
import PlatformStep from './platform-step.vue'
import { firstOpenStep, STEPS, useProgress } from './progress'
import Steps from './steps.vue'

const t = textsOf('setup')
const place = usePlace()
const { data: progress, error, refresh } = useProgress()
onActivated(refresh)

// A step that has just been done stays in view, with its outcome.
const step = computed<Step | undefined>((before) => {
  const asked = STEPS.find((it) => it === place.value.step)
  return asked ?? before ?? (progress.value && firstOpenStep(progress.value))
})
const next = computed(() => step.value && STEPS[STEPS.indexOf(step.value) + 1])

// Next is at the bottom of a long form.
const panel = ref<ComponentPublicInstance>()
watch(step, () => (panel.value?.$el as Element | undefined)?.parentElement?.scrollTo(0, 0))
</script>

<style scoped>
.setup {
  gap: 16px;
  max-width: 860px;
  margin: 0 auto;
  line-height: 1.6;
}

.setup :deep(p) {
  margin: 0;
  overflow-wrap: anywhere;
}

.setup :deep(.field) {
  display: grid;
  gap: 4px;
}

.setup :deep(.choices .el-radio) {
  height: 36px;
  margin-right: 0;
}

.setup :deep(.choices .el-radio.is-checked .el-radio__label) {
  color: var(--k-color-active);
}

.next {
  justify-content: flex-end;
  padding-top: 16px;
  border-top: 1px solid var(--k-color-divider);
}
</style>
