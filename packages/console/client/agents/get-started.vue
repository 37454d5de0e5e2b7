<template>
  <Panel v-if="error || current" class="start" :title="t('start.title')" :error="error">
    <template v-if="setup && current">
      <ol>
        <li
          v-for="(step, index) in STEPS"
          :key="step"
          :class="{ done: setup.done[step] }"
          :aria-current="step === current ? 'step' : undefined"
        >
          <span class="mark">{{ setup.done[step] ? '✓' : index + 1 }}</span>
          {{ t(`start.steps.${step}`) }}
        </li>
      </ol>
      <div class="ad-row next">
        <p class="ad-grow">{{ advice }}</p>
        <router-link v-if="link" v-slot="{ href, navigate }" :to="link" custom>
          <el-button tag="a" type="primary" :href="href" @click="navigate">
            {{ t(`start.go.${current}`) }}
          </el-button>
        </router-link>
      </div>
    </template>
  </Panel>
</template>

<script setup lang="ts">
import type { HostState, Setup, SetupStep, Topic } from 'koishi-plugin-agentdir'
import { computed, onActivated } from 'vue'
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import Panel from '../shared/panel.vue'
import { hasPage, linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'

const STEPS: SetupStep[] = ['model', 'agent', 'binding', 'hello']
const TOPICS: Topic[] = ['host', 'agents', 'bindings', 'ledger']

const t = textsOf('agents')
const { data: setup, error, refresh } = useLive(TOPICS, () => call('setupProgress'))
// YesImBot gets its models from other plugins, whose forms announce nothing to us.
onActivated(refresh)

const current = computed(() => STEPS.find((step) => setup.value?.done[step] === false))
const advice = computed(() => setup.value && adviceOn(setup.value))

const link = computed(() => {
  if (current.value === 'model' && hasPage('config')) {
    return `/plugins/${setup.value?.host.configId ?? ''}`
  }
  if (current.value === 'hello' && hasPage('sandbox')) return '/sandbox'
  return current.value === 'binding' ? linkTo({ view: 'channels' }) : undefined
})

function adviceOn({ host, sandboxAgent: agent }: Setup): string {
  if (current.value === 'model') return adviceOnModel(host)
  if (current.value === 'hello' && agent) return t('start.advice.sandbox', { agent })
  return t(`start.advice.${current.value}`)
}

function adviceOnModel({ isRunning, model }: HostState): string {
  if (!isRunning) return t('start.advice.no-host')
  return model ? t('start.advice.bad-model', { model: model.name }) : t('start.advice.model')
}
</script>

<style scoped>
.start {
  border-color: color-mix(in srgb, var(--k-color-active) 45%, transparent);
}

ol {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(140px, 1fr));
  gap: 12px;
  margin: 0;
  padding: 0;
  list-style: none;
}

li {
  display: flex;
  align-items: center;
  gap: 8px;
  padding-bottom: 10px;
  border-bottom: 3px solid var(--tone, var(--k-color-divider));
  color: var(--k-text-light);
}

.done {
  --tone: var(--k-color-success);
}

li[aria-current] {
  --tone: var(--k-color-active);
  color: inherit;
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

.next {
  gap: 12px 24px;
}

p {
  flex-basis: 280px;
  margin: 0;
  line-height: 1.6;
}
</style>
