<template>
  <router-link class="ad-panel card" :to="linkTo({ agent: agent.name })">
    <Heading :agent="agent" :concerns="concerns" />
    <p class="ad-two-lines description" :class="{ 'ad-muted': !agent.description }">
      {{ agent.description || t(agent.health === 'broken' ? 'card.mend' : 'card.no-description') }}
    </p>
    <div class="ad-row chips">
      <span v-if="agent.counts.pending > 0" class="chip warning">
        {{ t('card.pending', { count: agent.counts.pending }) }}
      </span>
      <span v-if="agent.failingServers > 0" class="chip danger">
        {{ t('card.failing', { count: agent.failingServers }) }}
      </span>
      <span v-for="part in parts" :key="part" class="chip">
        {{ t(`card.${part}`, { count: agent.counts[part] }) }}
      </span>
    </div>
    <dl>
      <div>
        <dt>{{ t('channels') }}</dt>
        <dd>{{ agent.isBound ? formatNumber(agent.counts.channels) : t('card.unbound') }}</dd>
      </div>
      <div>
        <dt>{{ t('card.next-run') }}</dt>
        <dd v-if="agent.nextRun?.next" :title="`${agent.nextRun.name} · ${agent.nextRun.timezone}`">
          {{ formatTime(agent.nextRun.next, agent.nextRun.timezone) }}
        </dd>
        <dd v-else>—</dd>
      </div>
      <div>
        <dt>{{ t('card.prompt') }}</dt>
        <dd v-if="agent.promptTokens">
          ≈ {{ formatNumber(agent.promptTokens.total) }}
          <div v-if="agent.promptCost" class="ad-muted">≈ {{ formatCost(agent.promptCost) }}</div>
        </dd>
        <dd v-else>—</dd>
      </div>
    </dl>
  </router-link>
</template>

<script setup lang="ts">
import type { AgentOverview, Concern } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { formatCost, formatNumber, formatTime } from '../shared/format'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'
import Heading from './heading.vue'

const PARTS = ['skills', 'scripts', 'modules', 'servers'] as const

const props = defineProps<{ agent: AgentOverview; concerns: Concern[] }>()

const t = textsOf('agents')
const parts = computed(() => PARTS.filter((part) => props.agent.counts[part] > 0))
</script>

<style scoped>
.card {
  color: inherit;
  transition: border-color 0.15s;
}

.card:hover,
.card:focus-visible {
  border-color: var(--k-color-active);
}

.description {
  margin: 0;
  line-height: 1.5;
}

.chips {
  gap: 6px;
  margin-top: auto;
}

.chip {
  padding: 2px 8px;
  border-radius: 6px;
  background: color-mix(in srgb, var(--k-hover-bg) 60%, transparent);
  font-size: 12px;
}

.warning {
  background: color-mix(in srgb, var(--k-color-warning) 25%, transparent);
}

.danger {
  background: color-mix(in srgb, var(--k-color-danger) 25%, transparent);
}

dl {
  display: grid;
  grid-template-columns: 3fr 4fr auto;
  gap: 8px;
  margin: 0;
  padding-top: 12px;
  border-top: 1px solid var(--k-color-divider);
}

dt {
  color: var(--k-text-light);
  font-size: 12px;
}

dd {
  margin: 2px 0 0;
  font-size: 13px;
  font-weight: 600;
}
</style>
