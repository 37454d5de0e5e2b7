<template>
  <el-tag v-if="paused" type="warning" size="small" disable-transitions>{{ t('paused') }}</el-tag>
  <el-tag v-if="obstacle" type="info" size="small" disable-transitions>
    {{ t(`obstacles.${obstacle}`) }}
  </el-tag>
</template>

<script setup lang="ts">
import type { ReminderState } from 'koishi-plugin-agentdir'
import { textsOf } from '../shared/texts'

defineProps<{ paused: boolean; obstacle?: ReminderState['obstacle'] }>()
const t = textsOf('tasks')
</script>
