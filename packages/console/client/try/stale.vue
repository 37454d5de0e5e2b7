<template>
  <el-alert v-if="run.isStale" type="info" :title="t('stale')" :closable="false" show-icon />
</template>

<script setup lang="ts">
import { textsOf } from '../shared/texts'

defineProps<{ run: { isStale: boolean } }>()

const t = textsOf('try')
</script>
