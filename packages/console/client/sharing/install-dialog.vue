<template>
  <Dialog v-if="!staged" :title="t('install.title')" @close="emit('close')">
    <Failure :text="error" />
    <InstallSource
      v-if="setting"
      :limits="setting.limits"
      @staged="(id, items) => (staged = { id, items })"
    />
  </Dialog>
  <InstallReview
    v-else
    v-bind="staged"
    :agents="setting?.agents ?? []"
    :stays="stays"
    @close="emit('close')"
  />
</template>

<script setup lang="ts">
import type { SourceItem } from 'koishi-plugin-agentdir'
import { onUnmounted, ref } from 'vue'
import { call } from '../shared/call'
import Dialog from '../shared/dialog.vue'
import Failure from '../shared/failure.vue'
import { useLive } from '../shared/live'
import { textsOf } from '../shared/texts'
import { attempt } from '../shared/work'
import InstallReview from './install-review.vue'
import InstallSource from './install-source.vue'

defineProps<{ stays?: boolean }>()
const emit = defineEmits<{ close: [] }>()
const t = textsOf('sharing')
const { data: setting, error } = useLive(['agents'], () => call('installSetting'))
const staged = ref<{ id: string; items: SourceItem[] }>()

onUnmounted(() => {
  const id = staged.value?.id
  if (id) void attempt(() => call('discardStaged', id))
})
</script>
