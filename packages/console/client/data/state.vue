<template>
  <PagedPanel
    v-slot="{ items }"
    :title="t('state.title')"
    :hint="t('state.hint')"
    :empty="t(search ? 'no-match' : 'state.none')"
    :topics="['state']"
    :load="(paging) => call('listState', { ...paging, agent, search })"
  >
    <Entry
      v-for="entry in items"
      :key="entry.id"
      :facts="factsOf(entry)"
      :remove="() => call('deleteState', entry.id, entry.revision)"
      @correct="open = entry"
    >
      <strong>{{ entry.key }}</strong>
      <span class="ad-code value">{{ JSON.stringify(entry.value) }}</span>
    </Entry>
  </PagedPanel>
  <CorrectDialog
    v-if="open"
    :title="t('state.correct', { key: open.key })"
    :initial="JSON.stringify(open.value, null, 2)"
    :apply="(json) => correct(open!, json)"
    @close="open = undefined"
  >
    <p class="ad-muted">{{ t('state.rule') }}</p>
  </CorrectDialog>
</template>

<script setup lang="ts">
import type { StateEntry } from 'koishi-plugin-agentdir'
import { ref } from 'vue'
import { call } from '../shared/call'
import { channelName } from '../shared/channel-names'
import PagedPanel from '../shared/paged-panel.vue'
import { textsOf } from '../shared/texts'
import CorrectDialog from './correct-dialog.vue'
import Entry from './entry.vue'

defineProps<{ agent: string; search: string }>()

const t = textsOf('data')
const open = ref<StateEntry>()

function factsOf({ scope, memberId, channel }: StateEntry): string[] {
  if (scope === 'agent') return [t('state.agent')]
  return [
    scope === 'member' ? t('member', { member: memberId }) : t('channel'),
    channel ? channelName(channel) : t('state.elsewhere'),
  ]
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json)
  } catch {
    throw new Error(t('state.not-json'))
  }
}

function correct({ id, revision }: StateEntry, json: string): Promise<void> {
  return call('correctState', id, revision, [parse(json)])
}
</script>

<style scoped>
.value {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
</style>
