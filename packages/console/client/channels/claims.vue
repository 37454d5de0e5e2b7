<template>
  <div>
    <div v-if="winner" class="ad-row winner">
      <AgentLink v-if="winner.agent" :agent="winner.agent" />
      <span v-else>{{ t('no-agent') }}</span>
      <el-tag v-if="isOutOfOrder" size="small" type="danger">{{
        t(`health.${entry.health}`)
      }}</el-tag>
      <span class="ad-muted">{{ reasonOf(winner) }}</span>
    </div>
    <span v-else class="ad-muted">{{ t('unclaimed') }}</span>
    <div v-for="(claim, index) in entry.claims.slice(1)" :key="index" class="ad-muted">
      {{ t('beats') }} <s>{{ claim.agent ?? t('no-agent') }}</s> · {{ reasonOf(claim) }}
    </div>
  </div>
</template>

<script setup lang="ts">
import type { ChannelEntry, Claim } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import AgentLink from '../shared/agent-link.vue'
import { textsOf } from '../shared/texts'
import { describeRule } from './rule'

const props = defineProps<{ entry: ChannelEntry }>()

const t = textsOf('channels')
const winner = computed(() => props.entry.claims[0])
const isOutOfOrder = computed(() => ['missing', 'broken'].includes(props.entry.health ?? ''))

function reasonOf({ source, rule }: Claim): string {
  if (!rule) return t(`source.${source}`)
  return t('source.rule', { number: rule.index + 1, scope: describeRule(t, rule) })
}
</script>

<style scoped>
.winner {
  gap: 0 8px;
}
</style>
