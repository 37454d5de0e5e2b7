<template>
  <Panel :error="error">{{ data }}</Panel>
</template>

<script setup lang="ts">
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import Panel from '../shared/panel.vue'

const { data, error } = useLive(['agents'], () => call('agentNames'))
</script>
