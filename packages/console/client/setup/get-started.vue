<template>
  <Panel v-if="error || isOpen" class="start" :title="t('title')" :error="error">
    <template v-if="progress && step">
      <Steps :progress="progress" :current="step" />
      <div class="ad-row">
        <span class="ad-grow">{{ t(`advice.${step}`) }}</span>
        <el-button type="primary" @click="router.push(linkTo({ view: 'setup', step }))">
          {{ t(`steps.${step}`) }}
        </el-button>
      </div>
    </template>
  </Panel>
</template>

<script setup lang="ts">
import { router } from '@koishijs/client'
import { computed, onActivated } from 'vue'
import Panel from '../shared/panel.vue'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'
import { firstOpenStep, useProgress } from './progress'
import Steps from './steps.vue'

const t = textsOf('setup')
const { data: progress, error, refresh } = useProgress()
// YesImBot gets its models from other plugins, whose forms announce nothing to us.
onActivated(refresh)

const step = computed(() => progress.value && firstOpenStep(progress.value))
// A bot is not new again for being offline.
const isOpen = computed(() => {
  const steps = progress.value?.steps
  return steps && !(steps.model && steps.binding)
})
</script>

<style scoped>
.start {
  border-color: color-mix(in srgb, var(--k-color-active) 45%, transparent);
}
</style>
