<template>
  <Dialog :title="file" informs @close="emit('close')">
    <Failure :text="error" />
    <p v-if="data?.isCut" class="ad-muted">{{ t('cut') }}</p>
    <pre v-if="data" class="ad-code ad-unabridged">{{ data.text }}</pre>
    <p v-else-if="!error" class="ad-empty">{{ t('reading') }}</p>
  </Dialog>
</template>

<script setup lang="ts">
import { call } from '../shared/call'
import Dialog from '../shared/dialog.vue'
import Failure from '../shared/failure.vue'
import { useLive } from '../shared/live'
import { textsOf } from '../shared/texts'

const props = defineProps<{ agent: string; file: string }>()
const emit = defineEmits<{ close: [] }>()

const t = textsOf('documents')
const { data, error } = useLive([], () => call('documentText', props.agent, props.file))
</script>
