<template>
  <el-tag :type="TYPES[outcome]" size="small" disable-transitions>
    {{ t(`outcome.${outcome}`) }}
  </el-tag>
</template>

<script setup lang="ts">
import type { TagProps } from 'element-plus'
import type { LedgerOutcome } from 'koishi-plugin-agentdir'
import { textsOf } from '../shared/texts'

const TYPES: Record<LedgerOutcome, TagProps['type']> = {
  replied: 'success',
  silent: 'primary',
  quiet: 'info',
  failed: 'danger',
  stopped: 'warning',
  refused: 'warning',
  background: 'info',
  running: 'primary',
  waiting: 'info',
}

defineProps<{ outcome: LedgerOutcome }>()

const t = textsOf('ledger')
</script>
