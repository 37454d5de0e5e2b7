<template>
  <Panel
    v-if="confirmations.length > 0"
    class="waiting"
    :title="t('confirmations.title')"
    :hint="t('confirmations.hint')"
  >
    <ul class="ad-list">
      <li v-for="{ id, turn, tool, text, code, expiresAt } in confirmations" :key="id">
        <div class="ad-grow lines question">
          <span>
            <AgentLink :agent="turn.agent" /> {{ t('confirmations.wants') }}
            <strong class="ad-code">{{ tool }}</strong>
          </span>
          <span class="ad-muted">
            #{{ code }} · {{ describe(turn) }} ·
            {{ t('confirmations.left', { n: seconds(expiresAt - now) }) }}
          </span>
          <pre class="ad-code ad-unabridged">{{ text }}</pre>
        </div>
        <div class="ad-row">
          <Action type="primary" :run="() => call('settleConfirmation', id, true)">
            {{ t('confirmations.approve') }}
          </Action>
          <Action :run="() => call('settleConfirmation', id, false)">
            {{ t('confirmations.decline') }}
          </Action>
        </div>
      </li>
    </ul>
  </Panel>

  <Panel :title="t('turns.title')" :error="error">
    <el-skeleton v-if="!data && !error" :rows="0" animated />
    <p v-else-if="data && turns.length === 0" class="ad-empty">{{ t('turns.none') }}</p>
    <ul v-else class="ad-list">
      <li v-for="turn in turns" :key="turn.id">
        <div class="ad-grow lines">
          <span>
            <AgentLink :agent="turn.agent" /> ·
            {{ t('turns.elapsed', { n: seconds(now - turn.startedAt) }) }}
          </span>
          <span class="ad-muted">{{ describe(turn) }}</span>
        </div>
        <Action
          type="danger"
          plain
          :disabled="turn.stopping"
          :run="() => call('stopTurn', turn.id)"
        >
          {{ t(turn.stopping ? 'turns.stopping' : 'turns.stop') }}
        </Action>
      </li>
    </ul>
  </Panel>
</template>

<script setup lang="ts">
import { useIntervalFn } from '@vueuse/core'
import type { RunningTurn } from 'koishi-plugin-agentdir'
import { computed, ref, watch } from 'vue'
import Action from '../shared/action.vue'
import AgentLink from '../shared/agent-link.vue'
import { call } from '../shared/call'
import { channelName } from '../shared/channel-names'
import { useLive } from '../shared/live'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'

const props = defineProps<{ agent?: string }>()
const t = textsOf('tasks')
const { data, error } = useLive(['turns', 'confirmations'], () => call('currentActivity'))

const isShown = (turn: RunningTurn): boolean => !props.agent || turn.agent === props.agent
const turns = computed(() => data.value?.turns.filter(isShown) ?? [])
const confirmations = computed(
  () => data.value?.confirmations.filter(({ turn }) => isShown(turn)) ?? [],
)

/** By the bot's clock. */
const now = ref(0)
let botAheadMs = 0
useIntervalFn(() => (now.value = Date.now() + botAheadMs), 1000)
watch(data, (activity) => {
  now.value = activity?.now ?? Date.now()
  botAheadMs = now.value - Date.now()
})

function seconds(ms: number): number {
  return Math.max(0, Math.round(ms / 1000))
}

function describe({ channel, origin, task, caller }: RunningTurn): string {
  return [channelName(channel, caller?.name), t(`origins.${origin}`), task, caller?.name]
    .filter(Boolean)
    .join(' · ')
}
</script>

<style scoped>
.question {
  flex-basis: 100%;
}

.waiting .ad-list > li {
  gap: 10px;
}

.waiting {
  border-color: var(--k-color-warning);
}
</style>
