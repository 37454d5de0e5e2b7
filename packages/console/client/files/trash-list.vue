<template>
  <ul class="ad-list">
    <li v-for="{ id, agent, path, reason, at } in items" :key="id">
      <span class="ad-grow">
        <span class="ad-code">{{ path ?? agent }}</span>
        <br />
        <span class="ad-muted">{{ t(`trash.${reason}`, { time: formatTime(at) }) }}</span>
      </span>
      <Action size="default" :run="() => call('restoreFromTrash', id)">
        {{ t('trash.restore') }}
      </Action>
    </li>
  </ul>
</template>

<script setup lang="ts">
import type { TrashItem } from 'koishi-plugin-agentdir'
import Action from '../shared/action.vue'
import { call } from '../shared/call'
import { formatTime } from '../shared/format'
import { textsOf } from '../shared/texts'

defineProps<{ items: TrashItem[] }>()

const t = textsOf('files')
</script>
