<template>
  <DropZone v-slot="{ open }" :agent="agent" folder="knowledge">
    <el-alert v-if="isStale" type="warning" :title="t('stale')" :closable="false" show-icon />
    <Search v-if="files?.length" :agent="agent" />
    <Panel :title="t('tab')" :hint="t('hint')" :error="error">
      <template #actions>
        <el-button type="primary" @click="open">{{ textsOf('transfer')('upload') }}</el-button>
      </template>
      <ul v-if="files?.length" class="ad-list">
        <li v-for="{ file, size, textBytes, problem } in shown" :key="file">
          <span class="ad-grow">
            <FileLink :agent="agent" :file="file" />
            <br />
            <span class="ad-muted">
              {{ formatSize(size) }} ·
              {{ textBytes ? t('read', { size: formatSize(textBytes) }) : t('unread') }}
            </span>
            <el-alert v-if="problem" type="warning" :title="problem.message" :closable="false" />
          </span>
          <el-button
            v-if="textBytes && !PLAIN.test(file)"
            size="small"
            data-harmless
            @click="reading = file"
          >
            {{ t('show') }}
          </el-button>
        </li>
      </ul>
      <p v-else-if="!error" class="ad-empty">{{ t(files ? 'none' : 'reading') }}</p>
      <el-button v-if="files && files.length > limit" link @click="limit += PAGE">
        {{ t('more', { count: files.length - limit }) }}
      </el-button>
    </Panel>
    <TextDialog v-if="reading" :agent="agent" :file="reading" @close="reading = undefined" />
  </DropZone>
</template>

<script setup lang="ts">
import { computed, ref } from 'vue'
import { call } from '../shared/call'
import FileLink from '../shared/file-link.vue'
import { formatSize } from '../shared/format'
import { useLive } from '../shared/live'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'
import DropZone from '../transfer/drop-zone.vue'
import Search from './search.vue'
import TextDialog from './text-dialog.vue'

const PAGE = 100
/** These are searched as they are, and their link opens them. */
const PLAIN = /\.(md|markdown|mdx|txt|text)$/i

const props = defineProps<{ agent: string }>()

const t = textsOf('documents')
const limit = ref(PAGE)
const reading = ref<string>()
const { data: files, error } = useLive(['files'], () => call('listDocuments', props.agent))
const { data: listing } = useLive(['files'], () => call('listFiles', props.agent))
const isStale = computed(() => listing.value?.serving === 'earlier')
const shown = computed(() =>
  [...(files.value ?? [])]
    .sort((a, b) => Number(!a.problem) - Number(!b.problem))
    .slice(0, limit.value),
)
</script>

<style scoped>
li .el-alert {
  margin-top: 6px;
}
</style>
