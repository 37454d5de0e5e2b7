<template>
  <Panel :title="t('cost.title')" :hint="t('cost.hint')">
    <template #actions>
      <strong>{{ t('cost.total', { tokens: formatNumber(tokens.total) }) }}</strong>
      <strong v-if="cost">{{ t('cost.uncached', { cost: formatCost(cost) }) }}</strong>
    </template>
    <div class="shares">
      <template v-for="[name, count] in shares" :key="name">
        <span>{{ name }}</span>
        <span class="bar" :style="{ width: `${(100 * count) / tokens.total}%` }" />
        <span class="ad-muted count">{{ formatNumber(count) }}</span>
      </template>
    </div>
  </Panel>
</template>

<script setup lang="ts">
import type { Cost, PromptTokens } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { formatCost, formatNumber } from '../shared/format'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'

const props = defineProps<{ tokens: PromptTokens; cost?: Cost }>()

const t = textsOf('summary')
const shares = computed(() =>
  Object.entries({
    [t('cost.instructions')]: props.tokens.instructions,
    [t('cost.rules')]: props.tokens.rules,
    ...props.tokens.tools,
  }),
)
</script>

<style scoped>
.shares {
  display: grid;
  grid-template-columns: auto 1fr auto;
  align-items: center;
  gap: 8px 12px;
  font-size: 13px;
}

.bar {
  min-width: 6px;
  height: 6px;
  border-radius: 3px;
  background: var(--k-color-active);
}

.count {
  text-align: right;
}
</style>
