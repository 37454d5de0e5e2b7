<template>
  <Panel :title="t('search.title')" :hint="t('search.hint')" :error="error">
    <form class="ad-row" @submit.prevent="query = typed.trim()">
      <el-input v-model="typed" class="ad-grow" :aria-label="t('search.title')" maxlength="500" />
      <el-button native-type="submit" data-harmless>{{ t('search.start') }}</el-button>
    </form>
    <ol v-if="passages?.length" class="ad-list">
      <li v-for="({ file, headings, text, weak }, index) in passages" :key="index">
        <span class="ad-grow">
          <FileLink :agent="agent" :file="file" />
          <span class="ad-muted headings">{{ headings.join(' › ') }}</span>
        </span>
        <el-tag v-if="weak" type="info">{{ t('search.weak') }}</el-tag>
        <pre class="ad-code">{{ text }}</pre>
      </li>
    </ol>
    <p v-else-if="passages" class="ad-empty">{{ t('search.nothing') }}</p>
  </Panel>
</template>

<script setup lang="ts">
import { ref } from 'vue'
import { call } from '../shared/call'
import FileLink from '../shared/file-link.vue'
import { useLive } from '../shared/live'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'

const props = defineProps<{ agent: string }>()

const t = textsOf('documents')
const typed = ref('')
const query = ref('')
const { data: passages, error } = useLive(['files'], async () =>
  query.value ? call('searchDocuments', props.agent, query.value) : undefined,
)
</script>

<style scoped>
.headings {
  margin-left: 8px;
}

pre {
  flex-basis: 100%;
}
</style>
