<template>
  <Panel v-if="summary.diagnostics.length > 0" :title="t('problems.title')">
    <ul class="ad-list">
      <li v-for="(problem, index) in summary.diagnostics" :key="index">
        <State :tone="problem.severity === 'error' ? 'danger' : 'warning'">
          {{ t(`problems.${problem.severity}`) }}
        </State>
        <router-link class="ad-link ad-code place" :to="linkToFile(problem)">
          {{ placeOf(problem) }}
        </router-link>
        <span class="ad-grow">{{ problem.message }}</span>
      </li>
    </ul>
  </Panel>

  <Panel v-if="summary.pending.length > 0" :title="t('pending.title')" :hint="t('pending.hint')">
    <template #actions>
      <router-link class="ad-link" :to="linkTo({ view: 'access', agent: summary.name })">
        {{ t('pending.review') }}
      </router-link>
    </template>
    <ul class="ad-list">
      <li v-for="{ kind, name } in summary.pending" :key="`${kind}:${name}`">
        <span class="ad-grow">{{ t(`pending.${kind}`, { name }) }}</span>
      </li>
    </ul>
  </Panel>

  <Panel v-if="summary.limits.length > 0" :title="t('limits.title')" :hint="t('limits.hint')">
    <ul class="ad-list">
      <li v-for="{ limit, text, channels } in summary.limits" :key="limit">
        <div class="ad-grow">
          {{ text }}
          <div v-if="channels.length > 0" class="ad-muted">{{ whereOf(channels) }}</div>
        </div>
      </li>
    </ul>
  </Panel>
</template>

<script setup lang="ts">
import type { AgentSummary, KnownChannel } from 'koishi-plugin-agentdir'
import type { RouteLocationRaw } from 'vue-router'
import Panel from '../shared/panel.vue'
import { linkTo } from '../shared/place'
import State from './state.vue'
import { useText } from './text'

type Diagnostic = AgentSummary['diagnostics'][number]

const NAMED_CHANNELS = 3

const props = defineProps<{ summary: AgentSummary }>()

const t = useText()

function placeOf({ file, line }: Diagnostic): string {
  if (file === '.') return `${props.summary.name}/`
  return line ? `${file}:${line}` : file
}

function linkToFile({ file, line }: Diagnostic): RouteLocationRaw {
  const place = file === '.' ? {} : { file, line: line?.toString() }
  return linkTo({ view: 'files', agent: props.summary.name, ...place })
}

function whereOf(channels: KnownChannel[]): string {
  const named = channels.slice(0, NAMED_CHANNELS)
  const names = named.map(({ name, channel }) => name || channel.channelId).join(', ')
  const count = channels.length - named.length
  return t(count > 0 ? 'limits.in-more' : 'limits.in', { names, count })
}
</script>

<style scoped>
.place {
  overflow-wrap: anywhere;
}
</style>
