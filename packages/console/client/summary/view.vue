<template>
  <Failure v-if="error" :text="error" />
  <el-skeleton v-else-if="!summary" :rows="6" animated />
  <div v-else class="ad-stack">
    <Panel>
      <Heading :agent="summary" :concerns="concerns.of(agent)">
        <RenameButton :agent="agent" />
        <ExportButton :agent="agent" />
      </Heading>
      <p v-if="summary.description" class="description">{{ summary.description }}</p>
      <div class="ad-row ad-muted facts">
        <template v-if="summary.timezone">
          <span>{{
            t('summary.model', { model: summary.model ?? t('summary.hosts-model') })
          }}</span>
          <span>{{ t('summary.zone', { zone: summary.timezone }) }}</span>
        </template>
        <router-link class="ad-link" :to="linkTo({ view: 'ledger', agent })">
          {{ t('summary.ledger') }}
        </router-link>
      </div>
    </Panel>
    <Concerns :concerns="unlisted" :agent="agent" />
    <Attention :summary="summary" />
    <div v-if="summary.promptTokens" class="columns">
      <div class="ad-stack">
        <Parts
          v-for="kind in PARTS"
          :key="kind"
          :agent="agent"
          :kind="kind"
          :parts="summary[kind]"
        />
      </div>
      <div class="ad-stack">
        <Served :agent="agent" :is-bound="summary.isBound" />
        <Schedules :agent="agent" :schedules="summary.schedules" />
        <Servers :servers="summary.servers" />
        <Cost :tokens="summary.promptTokens" :cost="summary.promptCost" />
      </div>
    </div>
    <Served v-else :agent="agent" :is-bound="summary.isBound" />
  </div>
</template>

<script setup lang="ts">
import { computed } from 'vue'
import { useConcerns } from '../attention/concerns'
import Concerns from '../attention/list.vue'
import RenameButton from '../data/rename-button.vue'
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import { useLive } from '../shared/live'
import Panel from '../shared/panel.vue'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'
import ExportButton from '../sharing/export-button.vue'
import Attention from './attention.vue'
import Cost from './cost.vue'
import Heading from '../agents/heading.vue'
import Parts from './parts.vue'
import Schedules from './schedules.vue'
import Served from './served.vue'
import Servers from './servers.vue'
import { AGENT_TOPICS } from '../agents/topics'

const PARTS = ['skills', 'scripts', 'modules'] as const
/** These have panels of their own here. */
const LISTED = ['files', 'document', 'approval', 'server']

const props = defineProps<{ agent: string }>()

const t = textsOf('summary')
// Some of the host's limits show only once it has run a turn.
const { data: summary, error } = useLive([...AGENT_TOPICS, 'turns'], () =>
  call('agentSummary', props.agent),
)
const concerns = useConcerns()
const unlisted = computed(() =>
  concerns.of(props.agent).filter(({ kind }) => !LISTED.includes(kind)),
)
</script>

<style scoped>
.description {
  margin: 0;
  line-height: 1.5;
  overflow-wrap: anywhere;
}

.facts {
  gap: 4px 20px;
}

.columns {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(380px, 100%), 1fr));
  align-items: start;
  gap: 16px;
}
</style>
