<template>
  <section class="ad-panel pane">
    <header class="ad-row">
      <span class="ad-grow">
        <strong class="ad-code">{{ path }}</strong>
        <span v-if="text !== undefined" class="ad-muted status" role="status">{{ status }}</span>
      </span>
      <div class="ad-row">
        <el-button v-if="disk" text @click="attempt(() => download(agent, path))">{{
          t('download')
        }}</el-button>
        <el-button
          v-if="isLoaded && !hasConflict"
          text
          :bg="showsVersions"
          :aria-pressed="showsVersions"
          data-harmless
          @click="toggleVersions"
        >
          {{ t('versions.title') }}
        </el-button>
        <template v-if="text !== undefined && !hasConflict">
          <el-button v-if="isChanged" text :disabled="isSaving" @click="giveUp">
            {{ t('discard') }}
          </el-button>
          <el-button
            :type="isChanged ? 'primary' : undefined"
            title="Ctrl+S"
            :disabled="!isChanged"
            :loading="isSaving"
            @click="save"
          >
            {{ t('save') }}
          </el-button>
        </template>
      </div>
    </header>

    <Failure :text="error" />
    <el-alert v-if="warning" type="warning" :title="t(warning)" :closable="false" show-icon />
    <div v-if="isLoaded && hasConflict" class="ad-row conflict" role="alert">
      <span class="ad-grow">{{ t(`conflict.${conflictKind}`) }}</span>
      <el-button @click="giveUp">{{ t(disk ? 'conflict.take-disk' : 'discard') }}</el-button>
      <el-button v-if="conflictKind !== 'not-text'" type="warning" @click="overwrite">
        {{ t(disk ? 'conflict.keep-mine' : 'conflict.create') }}
      </el-button>
    </div>

    <Versions
      v-if="showsVersions && !hasConflict"
      :agent="agent"
      :path="path"
      :current="disk?.revision"
      :is-changed="isChanged"
      :apply="restoreVersion"
      @show="earlier = $event"
    />

    <p v-if="!isLoaded && !error" class="ad-empty">{{ t('loading') }}</p>
    <div v-else-if="(text ?? theirs ?? pictureType) !== undefined" class="sides">
      <div v-if="text !== undefined">
        <h3 v-if="theirs !== undefined">{{ t(`${comparison}.mine`) }}</h3>
        <Editor
          ref="editor"
          :model-value="text"
          :path="path"
          :label="path"
          :problems="problems"
          :compared-to="theirs"
          @update:model-value="edit"
          @submit="save"
        />
      </div>
      <div v-if="theirs !== undefined">
        <h3>{{ t(`${comparison}.theirs`) }}</h3>
        <Editor
          readonly
          :model-value="theirs"
          :path="path"
          :label="t(`${comparison}.theirs`)"
          :compared-to="text"
        />
      </div>
      <div v-else-if="pictureType">
        <Picture :key="disk?.revision" :agent="agent" :path="path" :type="pictureType" />
      </div>
    </div>
    <p v-else-if="!error" class="ad-empty">{{ t(`closed.${disk?.kind ?? 'missing'}`) }}</p>
  </section>
</template>

<script setup lang="ts">
import { message } from '@koishijs/client'
import { useEventListener } from '@vueuse/core'
import { computed, ref, watch } from 'vue'
import { useRoute } from 'vue-router'
import Editor from '../editor/editor.vue'
import type { Problem } from '../editor/marks'
import Failure from '../shared/failure.vue'
import { PAGE_PATH } from '../shared/place'
import { textsOf } from '../shared/texts'
import { attempt } from '../shared/work'
import { download } from '../transfer/download'
import { isStorageFull } from './drafts'
import { useOpenFile } from './open-file'
import Picture from './picture.vue'
import { pictureTypeOf } from './pictures'
import Versions from './versions.vue'

const props = defineProps<{ agent: string; path: string; line?: string; problems: Problem[] }>()

const t = textsOf('files')
const route = useRoute()
const editor = ref<InstanceType<typeof Editor>>()
const file = useOpenFile(props.agent, props.path)
const { isLoaded, error, disk, diskText, text, isChanged, isSaving, hasConflict } = file
const { edit, save, overwrite } = file
const showsVersions = ref(false)
const earlier = ref<string>()

const theirs = computed(() => (hasConflict.value ? diskText.value : earlier.value))
const comparison = computed(() => (hasConflict.value ? 'conflict' : 'versions'))
const pictureType = computed(() => pictureTypeOf(props.path, disk.value))
const conflictKind = computed(() => {
  if (!disk.value) return 'deleted'
  return disk.value.kind === 'text' ? 'changed' : 'not-text'
})
const status = computed(() => {
  const { crlf, bom } = disk.value?.kind === 'text' ? disk.value : { crlf: false, bom: false }
  const notes = [t(isChanged.value ? 'unsaved' : 'saved'), crlf && 'CRLF', bom && 'BOM']
  return notes.filter(Boolean).join(' · ')
})
const warning = computed(() => {
  if (isChanged.value && isStorageFull.value) return 'storage-full'
  return disk.value?.kind === 'text' && !disk.value.utf8 ? 'not-utf8' : undefined
})

function toggleVersions(): void {
  showsVersions.value = !showsVersions.value
  earlier.value = undefined
}

async function restoreVersion(revision: string): Promise<void> {
  await file.restore(revision)
  if (showsVersions.value) toggleVersions()
}

async function giveUp(): Promise<void> {
  if (await attempt(file.discard)) message.info({ message: t('versions.kept'), grouping: true })
}

function goToLine(): void {
  if (props.line) editor.value?.goTo(Number(props.line))
}
watch([editor, () => props.line], goToLine, { flush: 'post' })

/** On the window, so that it also works when the focus has left the editor. */
function onKeydown(event: KeyboardEvent): void {
  const isSave = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 's'
  // The console keeps this page alive behind its others.
  if (!isSave || route.path !== PAGE_PATH) return
  event.preventDefault()
  void save()
}
useEventListener('keydown', onKeydown)

defineExpose({ goToLine })
</script>

<style scoped lang="scss">
.pane {
  flex: 1;
  gap: 0;
  min-height: 320px;
  padding: 0;
  overflow: hidden;
}

header {
  min-height: 32px;
  padding: 8px 12px 8px 16px;
  border-bottom: 1px solid var(--k-color-divider);

  .ad-grow {
    flex-basis: 120px;
  }

  strong {
    margin-right: 12px;
  }
}

.status {
  white-space: nowrap;
}

.el-alert {
  flex: none;
  border-radius: 0;
}

.conflict {
  padding: 10px 12px 10px 16px;
  background: color-mix(in srgb, var(--k-color-warning) 14%, transparent);
}

.sides {
  display: flex;
  flex: 1;
  min-height: 0;

  > div {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }

  > div + div {
    border-left: 1px solid var(--k-color-divider);
  }

  .editor {
    flex: 1;
  }
}

h3 {
  margin: 0;
  padding: 8px 16px 0;
  font-size: 13px;
}

.ad-empty {
  margin: auto 16px;
}

@media (max-width: 900px) {
  .pane {
    flex: none;
    height: 70vh;
  }

  .sides {
    flex-direction: column;

    > div + div {
      border-top: 1px solid var(--k-color-divider);
      border-left: none;
    }
  }
}
</style>
