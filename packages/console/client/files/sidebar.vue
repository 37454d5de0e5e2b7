<template>
  <aside class="ad-panel">
    <div class="ad-row">
      <el-button size="small" @click="askForFile">{{ t('new-file') }}</el-button>
      <el-button size="small" @click="askForFolder">{{ t('new-folder') }}</el-button>
      <el-button size="small" @click="emit('upload')">{{
        textsOf('transfer')('upload')
      }}</el-button>
    </div>
    <Tree
      :agent="agent"
      :listing="listing"
      :current="current"
      @open="open"
      @act="(action, path) => ACTIONS[action](path)"
    />
    <div v-if="removed" class="ad-row removed" role="status">
      <span class="ad-grow">{{ t('removed', { path: removed.path }) }}</span>
      <el-button link type="primary" @click="undo(removed)">{{ t('undo') }}</el-button>
    </div>
    <footer class="ad-row">
      <el-button link @click="showsTrash = true">{{ t('trash.title') }}</el-button>
      <el-popconfirm
        width="280"
        confirm-button-type="danger"
        :title="t('remove-agent-question', { agent })"
        :confirm-button-text="t('remove')"
        :cancel-button-text="t('cancel')"
        @confirm="removeAgent"
      >
        <template #reference>
          <el-button link type="danger">{{ t('remove-agent') }}</el-button>
        </template>
      </el-popconfirm>
    </footer>
    <NameDialog
      v-if="naming"
      v-bind="naming"
      :label="t('path')"
      example="skills/dice.md"
      :hint="t('path-hint')"
      :submit-text="t('ok')"
      @close="naming = undefined"
    />
    <TrashDialog v-if="showsTrash" :agent="agent" @close="closeTrash" />
  </aside>
</template>

<script setup lang="ts">
import { message } from '@koishijs/client'
import type { FileListing, TrashItem } from 'koishi-plugin-agentdir'
import { computed, ref, shallowRef } from 'vue'
import { useRouter } from 'vue-router'
import { moveSettingDrafts } from '../settings/drafts'
import { call } from '../shared/call'
import NameDialog from '../shared/name-dialog.vue'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'
import { attempt } from '../shared/work'
import { download } from '../transfer/download'
import { draftOf, draftPaths, dropDraft, renameDrafts, renamed } from './drafts'
import TrashDialog from './trash-dialog.vue'
import Tree from './tree.vue'

interface Naming {
  title: string
  initial: string
  apply(path: string): Promise<unknown>
}

const props = defineProps<{ agent: string; listing: FileListing; current?: string }>()
const emit = defineEmits<{ upload: [] }>()

const t = textsOf('files')
const router = useRouter()
const naming = shallowRef<Naming>()
const removed = shallowRef<TrashItem>()
const showsTrash = ref(false)
const currentFolder = computed(() => props.current?.replace(/[^/]*$/, '') ?? '')

const ACTIONS = {
  download: (path: string) => attempt(() => download(props.agent, path)),
  rename: askForName,
  remove,
}

function open(file: string): Promise<unknown> {
  return router.push(linkTo({ view: 'files', agent: props.agent, file }))
}

function askForFile(): void {
  const apply = (path: string) => call('createFile', props.agent, path, '').then(() => open(path))
  naming.value = { title: t('new-file'), initial: currentFolder.value, apply }
}

function askForFolder(): void {
  const apply = (path: string) => call('createFolder', props.agent, path.replace(/\/$/, ''))
  naming.value = { title: t('new-folder'), initial: currentFolder.value, apply }
}

function askForName(from: string): void {
  async function apply(to: string): Promise<void> {
    if (to === from) return
    const { agent, current } = props
    await call('renameFile', agent, from, to)
    renameDrafts(agent, from, to)
    if (current) await open(renamed(current, from, to))
  }
  naming.value = { title: t('rename-path', { path: from }), initial: from, apply }
}

async function remove(path: string): Promise<void> {
  await attempt(async () => (removed.value = await call('removeFile', props.agent, path)))
}

async function undo({ id }: TrashItem): Promise<void> {
  if (await attempt(() => call('restoreFromTrash', id))) removed.value = undefined
}

function closeTrash(): void {
  showsTrash.value = false
  removed.value = undefined
}

/** They become versions, which come back with the agent and are not shown to a namesake. */
async function discardDrafts(agent: string): Promise<void> {
  for (const path of draftPaths(agent)) {
    await call('keepDiscarded', agent, path, draftOf(agent, path)!.text)
    dropDraft(agent, path)
  }
}

async function removeAgent(): Promise<void> {
  const { agent } = props
  if (!(await attempt(() => discardDrafts(agent).then(() => call('removeAgent', agent))))) return
  moveSettingDrafts(agent)
  message.success(t('agent-removed', { agent }))
  await router.push(linkTo({}))
}
</script>

<style scoped lang="scss">
aside {
  gap: 10px;
  min-height: 0;
  padding: 12px;
}

.removed {
  flex-wrap: nowrap;
  padding: 8px 10px;
  border-radius: 6px;
  background: var(--k-hover-bg);
  font-size: 13px;
}

footer {
  justify-content: space-between;
  padding-top: 10px;
  border-top: 1px solid var(--k-color-divider);
}

@media (max-width: 900px) {
  aside {
    max-height: 280px;
  }
}
</style>
