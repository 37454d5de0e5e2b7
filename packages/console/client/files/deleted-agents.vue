<template>
  <Panel v-if="items.length || error" :title="t('trash.agents')" :error="error">
    <TrashList :items="items" />
  </Panel>
</template>

<script setup lang="ts">
import { computed } from 'vue'
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'
import TrashList from './trash-list.vue'

const t = textsOf('files')
const { data, error } = useLive(['files'], () => call('listTrash'))
const items = computed(() => data.value?.filter(({ path }) => path === undefined) ?? [])
</script>
