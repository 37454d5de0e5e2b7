<template>
  <p>
    <el-tag size="small" disable-transitions>{{ t(`install.${preview.kind}`) }}</el-tag>
    <strong class="name">{{ preview.name }}</strong>
    {{ preview.description }}
  </p>
  <details>
    <summary class="ad-muted">{{ t('install.files', { n: preview.files.length }) }}</summary>
    <pre class="ad-code">{{ preview.files.join('\n') }}</pre>
  </details>
  <p v-if="preview.leftOut.length > 0" class="ad-muted">
    {{ t('left-out', { names: preview.leftOut.join(', ') }) }}
  </p>
  <p v-for="(note, index) in preview.notes" :key="index" class="ad-muted">{{ note }}</p>

  <p v-if="preview.kind === 'skill'">{{ t('install.skill-live', { agent: preview.agent }) }}</p>
  <p v-else-if="preview.requests.length === 0">{{ t('install.asks-nothing') }}</p>
  <div v-else>
    <p>{{ t(preview.trusted ? 'install.asks-trusted' : 'install.asks') }}</p>
    <ul class="ad-list">
      <li v-for="(request, index) in preview.requests" :key="index">
        <RequestText class="ad-grow" :request="request" />
      </li>
    </ul>
  </div>
</template>

<script setup lang="ts">
import type { InstallPreview } from 'koishi-plugin-agentdir'
import RequestText from '../access/request-text.vue'
import { textsOf } from '../shared/texts'

defineProps<{ preview: InstallPreview }>()
const t = textsOf('sharing')
</script>

<style scoped>
.name {
  margin: 0 6px 0 8px;
}
</style>
