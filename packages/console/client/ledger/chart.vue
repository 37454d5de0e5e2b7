<template>
  <!-- Across, everything is in percent: a viewBox would shrink the labels on a phone. -->
  <svg role="img" :aria-label="description" @pointerleave="leave">
    <line class="grid" x2="100%" :y1="BASE" :y2="BASE" />
    <template v-if="peak > 0 && isOffScale">
      <line class="grid" x2="100%" :y1="yOf(peak)" :y2="yOf(peak)" />
      <text :y="yOf(peak) - 5">{{ formatCompact(peak) }}</text>
    </template>
    <text v-if="peak === 0" x="50%" :y="BASE - 40" text-anchor="middle">{{ t('usage.none') }}</text>

    <g v-for="({ day, tokens }, index) in usage.days" :key="day" @pointerenter="pick(index)">
      <rect
        class="slot"
        :class="{ picked: index === modelValue }"
        :x="across(index)"
        :width="across(1)"
        :y="TOP"
        :height="BASE - TOP"
      />
      <rect
        class="bar"
        :class="{ over: usage.budget > 0 && tokens >= usage.budget }"
        :x="across(index + 0.15)"
        :width="across(0.7)"
        :y="yOf(tokens)"
        :height="BASE - yOf(tokens)"
        rx="2"
      />
      <text v-if="isLabelled(index)" :x="across(index + 1)" :y="BASE + 17" text-anchor="end">
        {{ formatDay(day) }}
      </text>
    </g>

    <g v-if="usage.budget > 0" class="budget">
      <line x2="100%" :y1="budgetY" :y2="budgetY" />
      <text :y="budgetY - 6">{{ budgetLabel }}</text>
    </g>
  </svg>
</template>

<script setup lang="ts">
import type { TokenUsage } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { formatCompact, formatDay, formatNumber } from '../shared/format'
import { textsOf } from '../shared/texts'

const TOP = 18
const BASE = 118
/** Under a budget this many times the highest day, every bar would be flat. */
const MAX_BUDGET_RATIO = 5
/** The share of the height that bars then have to themselves. */
const OFF_SCALE_SHARE = 0.75
const MIN_BAR_PX = 2
const DAYS_PER_LABEL = 6

const props = defineProps<{ usage: TokenUsage; isTotal: boolean; modelValue?: number }>()
const emit = defineEmits<{ 'update:modelValue': [index?: number] }>()

const t = textsOf('ledger')

const peak = computed(() => Math.max(...props.usage.days.map(({ tokens }) => tokens)))
const isOffScale = computed(
  () => peak.value > 0 && props.usage.budget > MAX_BUDGET_RATIO * peak.value,
)
const ceiling = computed(() =>
  isOffScale.value ? peak.value / OFF_SCALE_SHARE : Math.max(peak.value, props.usage.budget),
)
const budgetY = computed(() => (isOffScale.value ? TOP : yOf(props.usage.budget)))

const budgetLabel = computed(() => {
  const count = formatCompact(props.usage.budget)
  const label = t(props.isTotal ? 'usage.budgets' : 'usage.budget', { count })
  return isOffScale.value ? t('usage.off-scale', { label }) : label
})

const description = computed(() => {
  const days = props.usage.days.filter(({ tokens }) => tokens > 0)
  const figures = days.map(({ day, tokens }) => `${formatDay(day)}: ${formatNumber(tokens)}`)
  const budget = props.usage.budget > 0 ? [budgetLabel.value] : []
  return [...budget, ...(days.length > 0 ? figures : [t('usage.none')])].join('; ')
})

function yOf(tokens: number): number {
  if (tokens === 0) return BASE
  return BASE - Math.max(MIN_BAR_PX, ((BASE - TOP) * tokens) / ceiling.value)
}

function across(days: number): string {
  return `${(100 * days) / props.usage.days.length}%`
}

function isLabelled(index: number): boolean {
  return (props.usage.days.length - 1 - index) % DAYS_PER_LABEL === 0
}

function pick(index?: number): void {
  emit('update:modelValue', index)
}

/** A finger leaves as soon as it is lifted, and its day should stay. */
function leave({ pointerType }: PointerEvent): void {
  if (pointerType === 'mouse') pick(undefined)
}
</script>

<style scoped>
svg {
  display: block;
  width: 100%;
  height: 100%;
}

text {
  fill: var(--k-text-light);
  font-size: 12px;
  pointer-events: none;
}

.grid {
  stroke: var(--k-color-divider);
}

.slot {
  fill: transparent;
}

.slot.picked {
  fill: var(--k-hover-bg);
}

.bar {
  fill: var(--k-color-primary);
}

.bar.over {
  fill: var(--k-color-danger);
}

.budget line {
  stroke: var(--k-color-warning);
  stroke-dasharray: 5 4;
  stroke-width: 1.5;
}

.budget text {
  fill: var(--k-text-normal);
  stroke: var(--k-card-bg);
  stroke-width: 3px;
  paint-order: stroke;
}
</style>
