<template>
  <div class="figures">
    <strong>{{ markEstimate(money || tokens, expense.estimated) }}</strong>
    <span v-if="remark" class="ad-muted">{{ remark }}</span>
  </div>
</template>

<script setup lang="ts">
import type { Expense } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { formatCost, formatNumber, markEstimate } from '../shared/format'
import { textsOf } from '../shared/texts'

const props = defineProps<{ expense: Expense }>()

const t = textsOf('spending')
const money = computed(
  () => props.expense.cost && formatCost({ ...props.expense.cost, partial: false }),
)
const tokens = computed(() => t('tokens', { count: formatNumber(props.expense.tokens) }))

const remark = computed(() => {
  const { unpriced } = props.expense
  if (!money.value) return unpriced > 0 ? t('no-price') : ''
  if (unpriced === 0) return tokens.value
  return t('partly-priced', { tokens: tokens.value, count: formatNumber(unpriced) })
})
</script>

<style scoped>
.figures {
  display: grid;
  gap: 2px;
  font-variant-numeric: tabular-nums;
}
</style>
