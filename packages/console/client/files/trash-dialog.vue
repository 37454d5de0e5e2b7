<template>
  <Dialog :title="t('trash.title')" informs @close="emit('close')">
    <span class="ad-muted">{{ t('trash.hint') }}</span>
    <Failure v-if="error" :text="error" />
    <TrashList v-else-if="items?.length" :items="items" />
    <p v-else class="ad-empty">{{ t(items ? 'trash.empty' : 'loading') }}</p>
  </Dialog>
</template>

<script setup lang="ts">
import { computed } from 'vue'
import { call } from '../shared/call'
import Dialog from '../shared/dialog.vue'
import Failure from '../shared/failure.vue'
import { useLive } from '../shared/live'
import { textsOf } from '../shared/texts'
import TrashList from './trash-list.vue'

const props = defineProps<{ agent: string }>()
const emit = defineEmits<{ close: [] }>()

const t = textsOf('files')
const { data, error } = useLive(['files'], () => call('listTrash'))
const items = computed(() => data.value?.filter(({ agent, path }) => agent === props.agent && path))
</script>
