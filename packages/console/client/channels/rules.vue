<template>
  <Panel
    :title="t('rules.title')"
    :hint="t(rules?.length === 0 ? 'rules.none' : 'rules.hint')"
    :error="error"
  >
    <ol v-if="rules?.length" class="ad-list">
      <li v-for="(rule, index) in rules" :key="index">
        <span class="ad-muted">{{ t('rules.number', { number: index + 1 }) }}</span>
        <span class="ad-grow">{{ describeRule(t, rule) }}</span>
        <el-tag v-if="agents && !agents.includes(rule.agent)" size="small" type="danger">
          {{ t('health.missing') }}
        </el-tag>
        <AgentLink :agent="rule.agent" />
      </li>
    </ol>
  </Panel>
</template>

<script setup lang="ts">
import AgentLink from '../shared/agent-link.vue'
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'
import { describeRule } from './rule'

defineProps<{ agents?: string[] }>()

const t = textsOf('channels')
const { data: rules, error } = useLive(['bindings'], () => call('bindingRules'))
</script>
