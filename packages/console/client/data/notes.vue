<template>
  <PagedPanel
    v-slot="{ items }"
    :title="t('notes.title')"
    :hint="t('notes.hint')"
    :empty="t(search ? 'no-match' : 'notes.none')"
    :topics="['notes']"
    :load="(paging) => call('listNotes', { ...paging, agent, search })"
  >
    <Entry
      v-for="note in items"
      :key="note.id"
      :facts="factsOf(note)"
      :remove="() => call('deleteNote', note.id)"
      @correct="open = { ...note }"
    >
      <strong>{{ note.text }}</strong>
    </Entry>
  </PagedPanel>
  <CorrectDialog
    v-if="open"
    :title="t('notes.correct')"
    :initial="open.text"
    :apply="(text) => call('correctNote', open!.id, text, open!.important)"
    @close="open = undefined"
  >
    <el-checkbox v-model="open.important">{{ t('notes.important') }}</el-checkbox>
  </CorrectDialog>
</template>

<script setup lang="ts">
import type { Note } from 'koishi-plugin-agentdir'
import { ref } from 'vue'
import { call } from '../shared/call'
import { channelName } from '../shared/channel-names'
import { formatTime } from '../shared/format'
import PagedPanel from '../shared/paged-panel.vue'
import { textsOf } from '../shared/texts'
import CorrectDialog from './correct-dialog.vue'
import Entry from './entry.vue'

defineProps<{ agent: string; search: string }>()

const t = textsOf('data')
const open = ref<Note>()

function factsOf({ memberId, memberName, channel, at, important }: Note): (string | false)[] {
  return [
    memberId ? t('member', { member: memberName || memberId }) : t('channel'),
    channelName(channel),
    at > 0 && formatTime(at),
    important && t('notes.important'),
  ]
}
</script>
