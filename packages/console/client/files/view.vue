<template>
  <DropZone v-if="listing && !error" v-slot="{ open }" :agent="agent" :folder="folder">
    <div class="files">
      <Sidebar :agent="agent" :listing="listing" :current="path" @upload="open" />
      <div class="ad-stack work">
        <Pane
          v-if="path && !isFolder"
          ref="pane"
          :key="path"
          :agent="agent"
          :path="path"
          :line="place.line"
          :problems="listing.diagnostics.filter(({ file }) => file === path)"
        />
        <Panel v-else>
          <p class="ad-empty">{{ t('pick') }}</p>
        </Panel>
        <section v-if="listing.diagnostics.length" class="ad-panel found">
          <strong>{{ t(`serving.${listing.serving}`) }}</strong>
          <Problems :agent="agent" :problems="listing.diagnostics" @follow="pane?.goToLine()" />
        </section>
      </div>
    </div>
  </DropZone>
  <div v-else class="ad-stack">
    <Panel :error="error">
      <p v-if="!error" class="ad-empty">{{ t('loading') }}</p>
    </Panel>
    <DeletedAgents v-if="error" />
  </div>
</template>

<script setup lang="ts">
import { computed, ref } from 'vue'
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import Panel from '../shared/panel.vue'
import { usePlace } from '../shared/place'
import Problems from '../shared/problems.vue'
import { textsOf } from '../shared/texts'
import DropZone from '../transfer/drop-zone.vue'
import DeletedAgents from './deleted-agents.vue'
import Pane from './pane.vue'
import Sidebar from './sidebar.vue'

const INSTRUCTIONS = /^(instructions|system-prompt)\.md(\.txt)?$/i

const props = defineProps<{ agent: string }>()

const t = textsOf('files')
const place = usePlace()
const pane = ref<InstanceType<typeof Pane>>()
const { data: listing, error } = useLive(['files'], () => call('listFiles', props.agent))

const entries = computed(() => listing.value?.entries ?? [])
const path = computed<string | undefined>(
  // Once shown, the instructions stay open even if they are deleted under a draft.
  (before) =>
    place.value.file ?? entries.value.find((it) => INSTRUCTIONS.test(it.path))?.path ?? before,
)
const isFolder = computed(() =>
  entries.value.some((entry) => entry.path === path.value && entry.kind === 'folder'),
)
const folder = computed(() => path.value?.replace(/\/?[^/]*$/, '') ?? '')
</script>

<style scoped lang="scss">
.files {
  display: grid;
  grid-template: minmax(0, 1fr) / 270px minmax(0, 1fr);
  gap: 12px;
  flex: 1;
  min-height: 0;
}

.work {
  gap: 12px;
}

.found {
  flex: none;
  gap: 4px;
  max-height: 28%;
  padding: 12px 16px 8px;
  overflow-y: auto;
}

@media (max-width: 900px) {
  .files {
    grid-template: auto / minmax(0, 1fr);
    flex: none;
  }

  .found {
    order: -1;
    max-height: 180px;
  }
}
</style>
