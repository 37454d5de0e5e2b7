<template>
  <li>
    <div class="ad-grow words">
      <div>
        <strong>{{
          t(`kinds.${concern.kind}`, { name: concern.name, file: concern.file })
        }}</strong>
        <span v-if="!agent && concern.agents.length > 0" class="ad-muted whose">{{ whose }}</span>
      </div>
      <div v-if="cause" class="cause">{{ cause }}</div>
      <details v-if="concern.detail" class="ad-muted">
        <summary>{{ t('detail') }}</summary>
        {{ concern.detail }}
      </details>
    </div>
    <div class="ad-row">
      <Action v-if="concern.kind === 'model'" :run="retry">{{ t('retry') }}</Action>
      <router-link v-slot="{ navigate }" custom :to="linkTo(remedy.place)">
        <el-button data-harmless size="small" type="primary" @click="navigate">
          {{ t(`go.${remedy.label}`) }}
        </el-button>
      </router-link>
    </div>
  </li>
</template>

<script setup lang="ts">
import { message } from '@koishijs/client'
import type { AgentsConcern } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import Action from '../shared/action.vue'
import { call } from '../shared/call'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'
import { remedyOf } from './concerns'

const NAMED_AGENTS = 3
/** Core gives no cause for these, since the kind says it. */
const ADVISED = ['no-model', 'model-name', 'variable']

const props = defineProps<{ concern: AgentsConcern; agent?: string }>()

const t = textsOf('attention')
const remedy = computed(() =>
  remedyOf(props.agent ? { ...props.concern, agents: [props.agent] } : props.concern),
)
const cause = computed(() => {
  const { kind, text } = props.concern
  return text ?? (ADVISED.includes(kind) ? t(`advice.${kind}`) : undefined)
})
const whose = computed(() => {
  const { agents } = props.concern
  const names = agents.slice(0, NAMED_AGENTS).join(', ')
  const count = agents.length - NAMED_AGENTS
  return count > 0 ? t('and-more', { names, count }) : names
})

/** A balance that was topped up shows only in the next call. */
async function retry(): Promise<void> {
  const outcome = await call('retryModel', props.concern.name ?? '')
  if (!outcome.ok) throw new Error(outcome.problem.text)
  message.success(t('answers'))
}
</script>

<style scoped>
.words {
  display: grid;
  flex-basis: 320px;
  gap: 4px;
  line-height: 1.5;
}

.whose {
  margin-left: 10px;
}

.cause::first-letter {
  text-transform: uppercase;
}
</style>
