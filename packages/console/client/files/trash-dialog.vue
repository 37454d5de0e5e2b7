<template>
  <el-dialog
    model-value
    append-to-body
    class="ad-dialog"
    width="min(560px, 92vw)"
    :title="t('trash.title')"
    @close="emit('close')"
  >
    <span class="ad-muted">{{ t('trash.hint') }}</span>
    <el-alert v-if="error" type="error" :title="error" :closable="false" show-icon />
    <TrashList v-else-if="items?.length" :items="items" />
    <p v-else class="ad-empty">{{ t(items ? 'trash.empty' : 'loading') }}</p>
  </el-dialog>
</template>

<script setup lang="ts">
import { computed } from 'vue'
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import { useText } from './text'
import TrashList from './trash-list.vue'

const props = defineProps<{ agent: string }>()
const emit = defineEmits<{ close: [] }>()

const t = useText()
const { data, error } = useLive(['files'], () => call('listTrash'))
const items = computed(() => data.value?.filter(({ agent, path }) => agent === props.agent && path))
</script>
