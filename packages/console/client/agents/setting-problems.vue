<template>
  <el-alert
    v-if="problems?.length"
    type="warning"
    :title="t('home.bad-settings')"
    :closable="false"
    show-icon
  >
    <div v-for="problem in problems" :key="problem">{{ problem }}</div>
  </el-alert>
</template>

<script setup lang="ts">
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import { textsOf } from '../shared/texts'

const t = textsOf('agents')
const { data: problems } = useLive(['agents'], () => call('settingProblems'))
</script>
