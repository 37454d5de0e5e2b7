<template>
  <!-- Across, everything is in percent: a viewBox would shrink the labels on a phone. -->
  <svg role="img" :aria-label="description" @pointerleave="leave">
    <line class="grid" x2="100%" :y1="BASE" :y2="BASE" />
    <template v-if="peak > 0 && isOffScale">
      <line class="grid" x2="100%" :y1="yOf(peak)" :y2="yOf(peak)" />
      <text :y="yOf(peak) - 5">{{ format(peak) }}</text>
    </template>
    <text v-if="peak === 0" x="50%" :y="BASE - 40" text-anchor="middle">{{ nothing }}</text>

    <g v-for="({ day, value, estimated }, index) in days" :key="day" @pointerenter="pick(index)">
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
        :class="{ over: budget > 0 && value >= budget, estimated }"
        :x="across(index + 0.15)"
        :width="across(0.7)"
        :y="yOf(value)"
        :height="BASE - yOf(value)"
        rx="2"
      />
      <text v-if="isLabelled(index)" :x="across(index + 1)" :y="BASE + 17" text-anchor="end">
        {{ formatDay(day) }}
      </text>
    </g>

    <g v-if="budget > 0" class="budget">
      <line x2="100%" :y1="budgetY" :y2="budgetY" />
      <text :y="budgetY - 6">{{ budgetLabel }}</text>
    </g>
  </svg>
</template>

<script setup lang="ts">
import type { TokenUsage } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import {
  formatAmount,
  formatCompact,
  formatDay,
  formatNumber,
  markEstimate,
} from '../shared/format'
import { textsOf } from '../shared/texts'

const TOP = 18
const BASE = 118
/** Under a budget this many times the highest day, every bar would be flat. */
const MAX_BUDGET_RATIO = 5
/** The share of the height that bars then have to themselves. */
const OFF_SCALE_SHARE = 0.75
const MIN_BAR_PX = 2
const DAYS_PER_LABEL = 6

const props = defineProps<{
  usage: TokenUsage
  currency?: string
  isTotal: boolean
  modelValue?: number
}>()
const emit = defineEmits<{ 'update:modelValue': [index?: number] }>()

const t = textsOf('ledger')

const days = computed(() =>
  props.usage.days.map(({ day, tokens, estimated, cost }) => {
    return { day, estimated, value: props.currency ? (cost?.amounts[props.currency] ?? 0) : tokens }
  }),
)
const budget = computed(() =>
  props.currency ? (props.usage.moneyBudget?.[props.currency] ?? 0) : props.usage.budget,
)
const nothing = computed(() =>
  props.currency ? t('usage.no-money', { currency: props.currency }) : t('usage.none'),
)

const peak = computed(() => Math.max(...days.value.map(({ value }) => value)))
const isOffScale = computed(() => peak.value > 0 && budget.value > MAX_BUDGET_RATIO * peak.value)
const ceiling = computed(() =>
  isOffScale.value ? peak.value / OFF_SCALE_SHARE : Math.max(peak.value, budget.value),
)
const budgetY = computed(() => (isOffScale.value ? TOP : yOf(budget.value)))

const budgetLabel = computed(() => {
  const count = format(budget.value)
  const label = t(props.isTotal ? 'usage.budgets' : 'usage.budget', { count })
  return isOffScale.value ? t('usage.off-scale', { label }) : label
})

const description = computed(() => {
  const figures = days.value
    .filter(({ value }) => value > 0)
    .map(({ day, value, estimated }) => {
      return `${formatDay(day)}: ${markEstimate(format(value, formatNumber), estimated)}`
    })
  const label = budget.value > 0 ? [budgetLabel.value] : []
  return [...label, ...(figures.length > 0 ? figures : [nothing.value])].join('; ')
})

function format(value: number, formatTokens = formatCompact): string {
  return props.currency ? formatAmount(value, props.currency) : formatTokens(value)
}

function yOf(value: number): number {
  if (value === 0) return BASE
  return BASE - Math.max(MIN_BAR_PX, ((BASE - TOP) * value) / ceiling.value)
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

.bar.estimated {
  fill-opacity: 0.45;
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
