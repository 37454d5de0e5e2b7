<template>
  <el-input
    v-if="isLarge"
    v-model="filter"
    clearable
    :placeholder="t('filter')"
    :aria-label="t('filter')"
  />
  <ul class="tree" data-folder="" :aria-label="t('files')">
    <li
      v-for="{ path, kind } in rows.slice(0, MAX_ROWS)"
      :key="path"
      :class="[severities.get(path), { current: path === current }]"
      :data-folder="kind === 'folder' ? path : (foldersAbove(path).at(-1) ?? '')"
    >
      <button
        class="name"
        data-harmless
        :title="path"
        :style="{ paddingLeft: `${8 + 14 * depthOf(path)}px` }"
        :aria-expanded="kind === 'folder' ? isOpen(path) : undefined"
        @click="kind === 'folder' ? toggled.set(path, !isOpen(path)) : emit('open', path)"
      >
        <Glyph :name="kind !== 'folder' ? kind : isOpen(path) ? 'open' : 'closed'" />
        <span>{{ path.split('/').slice(depthOf(path)).join('/') }}</span>
        <i v-if="unsaved.has(path)" :title="t('unsaved')" />
      </button>
      <template v-if="known.has(path)">
        <button
          v-for="action in ['download', 'rename', 'remove'] as const"
          :key="action"
          class="action"
          :title="t(`${action}-path`, { path })"
          :aria-label="t(`${action}-path`, { path })"
          @click="emit('act', action, path)"
        >
          <Glyph :name="action" />
        </button>
      </template>
    </li>
    <li v-if="rows.length > MAX_ROWS" class="ad-muted">
      {{ t('more', { count: rows.length - MAX_ROWS }) }}
    </li>
    <li v-if="rows.length === 0" class="ad-muted">{{ t('no-files') }}</li>
  </ul>
</template>

<script setup lang="ts">
import type { FileEntry, FileListing } from 'koishi-plugin-agentdir'
import { computed, reactive, ref, watch } from 'vue'
import { textsOf } from '../shared/texts'
import { draftPaths } from './drafts'
import Glyph from './glyph.vue'

/** With more entries than this, folders start closed and there is a filter. */
const LARGE = 40
const MAX_ROWS = 300

const props = defineProps<{ agent: string; listing: FileListing; current?: string }>()
const emit = defineEmits<{
  open: [path: string]
  act: [action: 'download' | 'rename' | 'remove', path: string]
}>()

const t = textsOf('files')
const filter = ref('')
const toggled = reactive(new Map<string, boolean>())
const isLarge = computed(() => props.listing.entries.length > LARGE)
const known = computed(() => new Set(props.listing.entries.map(({ path }) => path)))
const unsaved = computed(() => new Set(draftPaths(props.agent)))

/** The worst problem in each file, and in each folder. */
const severities = computed(() => {
  const worst = new Map<string, string>()
  for (const { file, severity } of props.listing.diagnostics) {
    for (const path of [file, ...foldersAbove(file)]) {
      if (worst.get(path) !== 'error') worst.set(path, severity)
    }
  }
  return worst
})

const rows = computed<FileEntry[]>(() => {
  const { entries } = props.listing
  const words = filter.value.toLowerCase()
  if (words) {
    return entries.filter((it) => it.kind !== 'folder' && it.path.toLowerCase().includes(words))
  }
  // A draft whose file has gone must stay within reach.
  const orphans = [...unsaved.value].filter((path) => !known.value.has(path))
  return [
    ...orphans.map((path) => ({ path, kind: 'file' as const })),
    ...entries.filter(({ path }) => foldersAbove(path).every(isOpen)),
  ]
})

function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index))
}

function isOpen(folder: string): boolean {
  return toggled.get(folder) ?? !isLarge.value
}

function depthOf(path: string): number {
  return filter.value || !known.value.has(path) ? 0 : foldersAbove(path).length
}

watch(
  () => props.current,
  (path = '') => foldersAbove(path).forEach((folder) => toggled.set(folder, true)),
  { immediate: true },
)
</script>

<style scoped lang="scss">
.tree {
  flex: 1;
  min-height: 0;
  margin: 0;
  padding: 0;
  overflow-y: auto;
  list-style: none;
}

li {
  display: flex;
  border-radius: 6px;
  color: var(--k-text-normal);

  &:hover,
  &.current {
    background: var(--k-hover-bg);
  }

  &.current {
    color: var(--k-color-active);
    font-weight: 600;
  }

  &.warning {
    color: var(--k-color-warning);
  }

  &.error {
    color: var(--k-color-danger);
  }

  &.ad-muted {
    padding: 6px 8px;
  }
}

button {
  display: flex;
  align-items: center;
  gap: 6px;
  padding: 6px;
  border: none;
  background: none;
  color: inherit;
  font: inherit;
  cursor: pointer;
}

.name {
  flex: 1;
  min-width: 0;

  span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  i {
    flex: none;
    width: 7px;
    height: 7px;
    border-radius: 50%;
    background: var(--k-color-active);
  }
}

.action {
  color: var(--k-text-light);

  &:hover {
    color: var(--k-text-dark);
  }
}

@media (hover: hover) {
  button {
    padding-block: 3px;
  }

  li:not(:hover, :focus-within) .action {
    width: 0;
    padding: 0;
    overflow: hidden;
  }
}
</style>
