<template>
  <div v-if="request.title" class="request">
    <strong>{{ request.title[currentLocale()] }}</strong>
    <pre v-if="request.lines.length > 0" class="ad-code ad-unabridged">{{
      request.lines.join('\n')
    }}</pre>
  </div>
  <div v-else class="request">
    <strong>{{ t(`kinds.${request.kind}.title`, { name: request.name }) }}</strong>
    <span :class="request.kind === 'program' ? 'danger' : 'ad-muted'">
      {{ t(`kinds.${request.kind}.text`) }}
    </span>
    <pre v-if="request.target" class="ad-code ad-unabridged">{{ request.target }}</pre>
    <template v-if="request.lines.length > 0">
      <span class="ad-muted">
        {{ t(request.kind === 'program' ? 'requests.environment' : 'requests.headers') }}
      </span>
      <pre class="ad-code ad-unabridged">{{ request.lines.join('\n') }}</pre>
    </template>
  </div>
</template>

<script setup lang="ts">
import type { ShownRequest } from 'koishi-plugin-agentdir'
import { currentLocale, textsOf } from '../shared/texts'

defineProps<{ request: ShownRequest }>()
const t = textsOf('access')
</script>

<style scoped>
.request {
  display: grid;
  gap: 6px;
  overflow-wrap: anywhere;
}

.danger {
  color: var(--k-color-danger);
  font-size: 13px;
}
</style>
