<template>
  <ul class="ad-list">
    <li v-for="{ id, agent, path, reason, at } in items" :key="id">
      <span class="ad-grow">
        <span class="ad-code">{{ path ?? agent }}</span>
        <br />
        <span class="ad-muted">{{ t(`trash.${reason}`, { time: formatTime(at) }) }}</span>
      </span>
      <el-button @click="attempt(() => call('restoreFromTrash', id))">
        {{ t('trash.restore') }}
      </el-button>
    </li>
  </ul>
</template>

<script setup lang="ts">
import type { TrashItem } from 'koishi-plugin-agentdir'
import { call } from '../shared/call'
import { formatTime } from '../shared/format'
import { textsOf } from '../shared/texts'
import { attempt } from '../shared/work'

defineProps<{ items: TrashItem[] }>()

const t = textsOf('files')
</script>
