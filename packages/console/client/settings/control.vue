<template>
  <el-switch
    v-if="field.control === 'switch' || field.control === 'block'"
    :id="id"
    :model-value="isOn(value)"
    :disabled="disabled"
    @change="(on: unknown) => emit('change', on ? true : field.usual)"
  />
  <el-select
    v-else-if="field.control === 'one'"
    :id="id"
    :model-value="textOf(value ?? field.usual).toLowerCase()"
    :disabled="disabled"
    @change="(option: string) => emit('change', option)"
  >
    <el-option v-for="it in field.options" :key="it" :value="it" :label="t(`options.${it}`)" />
  </el-select>
  <el-checkbox-group
    v-else-if="field.control === 'some'"
    :id="id"
    :model-value="ticked"
    :disabled="disabled"
    @change="(all: unknown[]) => emit('change', all.length > 0 ? all.map(String) : undefined)"
  >
    <el-checkbox v-for="it in field.options" :key="it" :value="it">
      {{ t(`options.${it}`) }}
    </el-checkbox>
  </el-checkbox-group>
  <template v-else>
    <el-input
      :id="id"
      :model-value="typed"
      :type="isTall ? 'textarea' : 'text'"
      :autosize="{ minRows: 2, maxRows: 10 }"
      :placeholder="placeholder"
      :disabled="disabled"
      :list="suggestions && `${id}-list`"
      @input="type"
    />
    <datalist v-if="suggestions" :id="`${id}-list`">
      <option v-for="it in suggestions" :key="it" :value="it" />
    </datalist>
  </template>
</template>

<script setup lang="ts">
import type { Choice } from 'koishi-plugin-agentdir'
import { computed, ref, watch } from 'vue'
import { browserZone } from '../shared/format'
import { textsOf } from '../shared/texts'
import type { Field } from './fields'
import { isOn, isSame, textOf, valueOf } from './typed'

const props = defineProps<{
  id: string
  field: Field
  value: Choice | null | undefined
  placeholder: string
  disabled: boolean
  models: string[]
}>()
const emit = defineEmits<{ change: [value: Choice | undefined] }>()

const t = textsOf('settings')
const isTall = computed(() => ['lines', 'prose'].includes(props.field.control))
const ticked = computed(() =>
  textOf(props.value)
    .split('\n')
    .flatMap((it) => it.replace(/^group\./, '') || []),
)
const suggestions = computed(() => {
  if (props.field.control === 'model') return props.models
  if (props.field.control !== 'zone') return undefined
  return [...new Set([browserZone(), 'UTC', ...Intl.supportedValuesOf('timeZone')])]
})

// The box keeps its own text, or "0." could never become "0.5".
const typed = ref(textOf(props.value))
watch(
  () => props.value ?? undefined,
  (value) => {
    if (!isSame(value, valueOf(props.field, typed.value))) typed.value = textOf(value)
  },
)

function type(text: string): void {
  typed.value = text
  emit('change', valueOf(props.field, text))
}
</script>
