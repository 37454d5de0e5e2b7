<template>
  <Dialog :title="t('upload')" :informs="progress.stage === 'ended'" @close="emit('close')">
    <div v-if="progress.stage === 'choosing'" class="ad-stack" @drop="onDrop">
      <div class="ad-row">
        <el-button @click="filesInput?.click()">{{ t('choose-files') }}</el-button>
        <el-button @click="folderInput?.click()">{{ t('choose-folder') }}</el-button>
        <input ref="filesInput" type="file" multiple hidden @change="onChosen" />
        <input ref="folderInput" type="file" webkitdirectory hidden @change="onChosen" />
      </div>
      <p v-if="setting" class="ad-muted">
        {{ t('limits', { size: formatSize(setting.maxBytes), count: formatNumber(MAX_PICKED) }) }}
      </p>
      <label class="field">
        {{ t('into') }}
        <el-input v-model="into" :placeholder="t('top')" />
      </label>
      <Failure :text="isTooMany ? t('too-many', { count: formatNumber(MAX_PICKED) }) : error" />
      <p v-if="items.length && !isTooMany">{{ t('chosen', { size, ...named(items) }) }}</p>
      <p v-if="picked.hidden.length" class="ad-muted">
        {{ t('hidden', named(picked.hidden.map((path) => ({ path })))) }}
      </p>
      <div v-if="taken.length" class="field">
        <strong>{{ t('taken', named(taken)) }}</strong>
        <el-radio-group v-model="choice">
          <el-radio v-for="it in CHOICES" :key="it" :label="it" :value="it">
            {{ t(`choices.${it}`) }}
          </el-radio>
        </el-radio-group>
        <span v-if="choice === 'replace'" class="ad-muted">{{ t('replace-hint') }}</span>
      </div>
    </div>
    <template v-else>
      <el-progress :percentage="progress.percent" />
      <p role="status">
        {{
          progress.stage === 'sending'
            ? t('sending', { path: progress.current })
            : t('ended', { count: progress.arrived.length, total })
        }}
      </p>
      <Failure :text="progress.failures.map((it) => t('failure', it)).join('\n')" />
    </template>
    <template v-if="progress.stage === 'choosing'" #actions>
      <el-button type="primary" :disabled="!isReady" @click="submit">{{ t('start') }}</el-button>
    </template>
  </Dialog>
</template>

<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue'
import { call } from '../shared/call'
import Dialog from '../shared/dialog.vue'
import Failure from '../shared/failure.vue'
import { formatNumber, formatSize } from '../shared/format'
import { useLive } from '../shared/live'
import { textsOf } from '../shared/texts'
import { attempt } from '../shared/work'
import { fromDrop, fromInput, type Item, MAX_PICKED, type Picked } from './picked'
import { useUpload } from './upload'

const CHOICES = ['replace', 'keep-both', 'skip'] as const
const MAX_NAMED = 5

const props = defineProps<{ agent: string; folder: string; dropped?: Picked }>()
const emit = defineEmits<{ close: [] }>()

const t = textsOf('transfer')
const filesInput = ref<HTMLInputElement>()
const folderInput = ref<HTMLInputElement>()
const picked = shallowRef(props.dropped ?? fromInput([]))
const into = ref(props.folder)
const choice = ref<(typeof CHOICES)[number]>()
const total = ref(0)
const { progress, start } = useUpload(props.agent)
// Not kept up: the server refuses a name that was taken meanwhile.
const { data: setting, error } = useLive([], async () => {
  const { entries } = await call('listFiles', props.agent)
  return {
    paths: new Set(entries.map(({ path }) => path)),
    maxBytes: await call('maxTransferBytes'),
  }
})

const isTaken = ({ path }: Item): boolean => setting.value?.paths.has(path) ?? false
const items = computed(() => {
  const folders = into.value.trim().split(/[/\\]/).filter(Boolean)
  return picked.value.items.map((item) => ({ ...item, path: [...folders, item.path].join('/') }))
})
const taken = computed(() => items.value.filter((item) => item.file && isTaken(item)))
const size = computed(() => formatSize(items.value.reduce((n, it) => n + (it.file?.size ?? 0), 0)))
const isTooMany = computed(() => items.value.length > MAX_PICKED)
const isReady = computed(() => {
  const isSettled = taken.value.length === 0 || choice.value !== undefined
  return !!setting.value && items.value.length > 0 && !isTooMany.value && isSettled
})

function named(all: Item[]): { count: number; names: string } {
  const names = all.slice(0, MAX_NAMED).map(({ path }) => path)
  return { count: all.length, names: names.join(', ') + (all.length > MAX_NAMED ? ' …' : '') }
}

function onChosen({ target }: Event): void {
  const input = target as HTMLInputElement
  picked.value = fromInput([...(input.files ?? [])])
  input.value = ''
}

async function onDrop({ dataTransfer }: DragEvent): Promise<void> {
  if (!dataTransfer?.types.includes('Files')) return
  await attempt(async () => (picked.value = await fromDrop(dataTransfer)))
}

async function submit(): Promise<void> {
  if (!setting.value || progress.stage !== 'choosing') return
  const chosen = taken.value.length > 0 ? choice.value : undefined
  const wanted = items.value.filter((item) => !isTaken(item) || (item.file && chosen !== 'skip'))
  total.value = items.value.length
  await start(wanted, !chosen || chosen === 'skip' ? 'refuse' : chosen, setting.value.maxBytes)
}
</script>

<style scoped>
.ad-stack {
  gap: 12px;
}

strong {
  overflow-wrap: anywhere;
}
</style>
