<template>
  <ol class="steps">
    <li
      v-for="(step, index) in STEPS"
      :key="step"
      :class="{ done: progress.steps[step] }"
      :aria-current="step === current ? 'step' : undefined"
    >
      <router-link :to="linkTo({ view: 'setup', step })">
        <span class="mark">{{ progress.steps[step] ? '✓' : index + 1 }}</span>
        {{ t(`steps.${step}`) }}
      </router-link>
    </li>
  </ol>
</template>

<script setup lang="ts">
import type { Progress, Step } from '../../src/setup/progress'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'
import { STEPS } from './progress'

defineProps<{ progress: Progress; current: Step }>()
const t = textsOf('setup')
</script>

<style scoped>
ol {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(140px, 1fr));
  gap: 12px;
  margin: 0;
  padding: 0;
  list-style: none;
}

a {
  display: flex;
  align-items: center;
  gap: 8px;
  box-sizing: border-box;
  height: 100%;
  padding-bottom: 10px;
  border-bottom: 3px solid var(--tone, var(--k-color-divider));
  color: inherit;
}

.done {
  --tone: var(--k-color-success);
}

li[aria-current] {
  --tone: var(--k-color-active);
  font-weight: 600;
}

.mark {
  display: grid;
  flex: none;
  place-items: center;
  width: 22px;
  height: 22px;
  border: 1px solid;
  border-radius: 50%;
  color: var(--tone, inherit);
  font-size: 12px;
}
</style>
