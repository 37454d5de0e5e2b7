<template>
  <el-form-item :required="input.required">
    <template #label>
      <span class="ad-code">{{ input.name }}</span>
      <span class="ad-muted about">{{ about }}</span>
    </template>
    <el-select v-if="choices" v-model="text" clearable :placeholder="fallback || t('script.pick')">
      <el-option v-for="choice in choices" :key="choice" :value="choice" :label="choice" />
    </el-select>
    <el-input v-else-if="isNumber" v-model="text" inputmode="decimal" :placeholder="fallback" />
    <el-input
      v-else
      v-model="text"
      type="textarea"
      resize="none"
      :autosize="{ minRows: 1, maxRows: 8 }"
      :placeholder="fallback || EXAMPLES[input.type]"
    />
  </el-form-item>
</template>

<script setup lang="ts">
import type { ScriptInput } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import { textsOf } from '../shared/texts'
import { asField, choicesOf } from './inputs'

const EXAMPLES: Record<string, string> = { array: '["a", "b"]', object: '{ "key": "value" }' }

const props = defineProps<{ input: ScriptInput }>()
const text = defineModel<string>()

const t = textsOf('try')
const choices = computed(() => choicesOf(props.input))
const isNumber = computed(() => ['number', 'integer'].includes(props.input.type))
const fallback = computed(() => asField(props.input.default))
const about = computed(() =>
  [t(`types.${props.input.type}`), props.input.description].filter(Boolean).join(' · '),
)
</script>

<style scoped>
.el-form-item {
  margin: 0;
}

.about {
  margin-left: 8px;
}
</style>
