<template>
  <div class="field" :class="{ wrong: isWrong }" :data-setting="field.key">
    <div class="ad-row head">
      <label :for="id">{{ t(`${textKey}.label`, { currency: field.currency }) }}</label>
      <el-checkbox
        v-if="form.isChannel && field.key !== 'note'"
        size="small"
        :model-value="!isInherited"
        :disabled="disabled"
        @change="(isOwn: unknown) => form.set(field, isOwn ? startingValue : undefined)"
      >
        {{ t('own') }}
      </el-checkbox>
    </div>
    <Control
      :id="id"
      :field="field"
      :value="isInherited ? settings.inherited[field.key] : value"
      :placeholder="placeholder"
      :disabled="disabled || isInherited"
      :models="settings.models.known"
      @change="change"
    />
    <p v-if="form.hasConflict(field.key)" role="alert">
      {{ t('conflict.text', { value: describe(settings.values[field.key]) }) }}
      <el-button link type="primary" @click="form.force(field.key, value)">
        {{ t('conflict.mine') }}
      </el-button>
      <el-button link type="primary" @click="form.discard(field.key)">
        {{ t('conflict.theirs') }}
      </el-button>
    </p>
    <p v-else-if="problem" role="alert">
      {{ explain(problem) }}
      <el-button
        v-if="isUnshowable"
        link
        type="primary"
        :disabled="disabled"
        @click="form.force(field.key, undefined)"
      >
        {{ t('remove') }}
      </el-button>
    </p>
    <p v-else-if="doubt" role="alert">{{ doubt }}</p>
    <div v-if="hint" class="ad-muted">{{ hint }}</div>
  </div>
</template>

<script setup lang="ts">
import type { AgentSettings, Choice, SettingProblem } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { formatNumber } from '../shared/format'
import { textsOf } from '../shared/texts'
import Control from './control.vue'
import { type Field, textKeyOf } from './fields'
import type { Form } from './form'
import { textOf } from './typed'

/** Core's own words for these speak of the file's syntax. */
const REWORDED = [
  ...['not-integer', 'not-amount', 'not-duration', 'timezone', 'missing', 'too-long'],
  ...['env-not-allowed', 'bad-quiet-hours', 'bad-ambient', 'long-settle', 'joined-names'],
  'mute-length',
]

const props = defineProps<{ field: Field; form: Form; settings: AgentSettings }>()

const t = textsOf('settings')
const id = computed(() => `setting-${props.field.key}`)
const textKey = computed(() => textKeyOf(props.field))
const value = computed(() => props.form.get(props.field.key))
const problem = computed(() => props.form.problemOf(props.field.key))
const isWrong = computed(() => problem.value?.isRefused || props.form.hasConflict(props.field.key))
const disabled = computed(() => !props.form.isChannel && props.settings.mistakes.length > 0)
const isInherited = computed(
  () => props.form.isChannel && value.value === undefined && props.field.key !== 'note',
)
const startingValue = computed(
  () => props.settings.inherited[props.field.key] ?? props.field.usual ?? null,
)
/** The file has something here, such as `env()`, that is no value for a box. */
const isUnshowable = computed(
  () => value.value === undefined && problem.value?.code !== 'setting.missing',
)

const hint = computed(() =>
  props.field.key.startsWith('budget.') ? '' : t(`${textKey.value}.hint`),
)

const placeholder = computed(() => {
  const { key, usual, ceiling, control } = props.field
  if (key === 'agent.model') return props.settings.models.usual ?? ''
  if (control === 'zone') return 'UTC'
  return ceiling === undefined ? textOf(usual) : formatNumber(ceiling)
})

/** What can be saved, but will not do what it seems to. */
const doubt = computed(() => {
  const { key, ceiling } = props.field
  if (ceiling !== undefined && Number(value.value) > ceiling) {
    return t('above-ceiling', { ceiling: formatNumber(ceiling) })
  }
  const isUnknown = !props.form.draft[key] && props.settings.models.unknownIn.includes(key)
  return isUnknown ? t('unknown-model') : undefined
})

/** In a channel, an empty box is a choice of its own: none of what the agent has. */
function change(to: Choice | undefined): void {
  const { field, form } = props
  form.set(field, form.isChannel && field.key !== 'note' ? (to ?? null) : to)
}

function describe(saved: Choice | null | undefined): string {
  if (saved === undefined || saved === null) return t('not-set')
  if (typeof saved === 'boolean') return t(saved ? 'switched-on' : 'switched-off')
  return [saved].flat().join(', ')
}

function explain({ code, params, suggestion, message }: SettingProblem): string {
  const name = code.slice(code.indexOf('.') + 1)
  if (!REWORDED.includes(name)) return message
  const text = t(`problems.${name}`, { ...params })
  return suggestion ? t('problems.suggestion', { text, suggestion }) : text
}
</script>

<style scoped>
.field {
  display: flex;
  flex-direction: column;
  gap: 6px;
  min-width: 0;
  line-height: 1.5;
}

.head {
  justify-content: space-between;
  min-height: 24px;
}

label:not(.el-checkbox) {
  font-weight: 600;
}

.el-switch {
  align-self: flex-start;
}

p {
  margin: 0;
  padding: 6px 10px;
  border-left: 3px solid var(--tone, var(--k-color-warning));
  border-radius: 4px;
  background: color-mix(in srgb, var(--tone, var(--k-color-warning)) 12%, transparent);
  font-size: 13px;
  overflow-wrap: anywhere;
}

.wrong {
  --tone: var(--k-color-danger);
}
</style>
