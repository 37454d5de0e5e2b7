<template>
  <div class="ad-row bar">
    <template v-if="versions?.length">
      <el-select v-model="revision" class="ad-grow" :aria-label="t('versions.title')">
        <el-option
          v-for="it in versions"
          :key="it.revision"
          :value="it.revision"
          :label="labelOf(it)"
        />
      </el-select>
      <Action :disabled="!revision || (revision === current && !isChanged)" :run="restore">
        {{ t('versions.restore') }}
      </Action>
    </template>
    <span v-else class="ad-grow">{{ t(versions ? 'versions.none' : 'loading') }}</span>
    <span class="ad-muted hint">{{ t('versions.hint') }}</span>
    <Failure :text="error ?? unreadable" />
  </div>
</template>

<script setup lang="ts">
// Picks one of a file's versions, whose text the pane shows beside the present one.
import type { FileVersion } from 'koishi-plugin-agentdir'
import { ref, watch } from 'vue'
import Action from '../shared/action.vue'
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import { formatTime } from '../shared/format'
import { useLive } from '../shared/live'
import { textsOf } from '../shared/texts'

const props = defineProps<{
  agent: string
  path: string
  /** The revision on disk. */
  current?: string
  isChanged: boolean
  apply(revision: string): Promise<void>
}>()
const emit = defineEmits<{ show: [text: string | undefined] }>()

const t = textsOf('files')
const revision = ref<string>()
const {
  data: versions,
  error,
  refresh,
} = useLive(['files'], () => call('listVersions', props.agent, props.path))
const { data: content, error: unreadable } = useLive([], async () =>
  revision.value ? call('readVersion', props.agent, props.path, revision.value) : undefined,
)

watch(versions, (all = []) => {
  if (all.some((it) => it.revision === revision.value)) return
  revision.value = (all.find((it) => it.revision !== props.current) ?? all[0])?.revision
})
watch(content, (it) => emit('show', it?.kind === 'text' ? it.text : undefined))
// Text that is discarded becomes a version, though no file changes.
watch(() => props.isChanged, refresh)

function labelOf({ origin, at, revision }: FileVersion): string {
  const label = t(`versions.${origin}`, { time: formatTime(at) })
  return revision === props.current ? t('versions.current', { label }) : label
}

async function restore(): Promise<void> {
  if (revision.value) await props.apply(revision.value)
}
</script>

<style scoped>
.bar {
  padding: 10px 12px 10px 16px;
  border-bottom: 1px solid var(--k-color-divider);
}

.hint {
  flex-basis: 100%;
}
</style>
