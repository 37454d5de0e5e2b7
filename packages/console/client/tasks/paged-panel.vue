<template>
  <Panel :error="list.error">
    <el-skeleton v-if="!list.data && !list.error" :rows="1" animated />
    <p v-else-if="list.data?.total === 0" class="ad-empty">{{ empty }}</p>
    <ul v-else class="ad-list">
      <slot />
    </ul>
    <Pager
      v-if="list.data"
      :model-value="list.page"
      :size="PAGE_SIZE"
      :total="list.data.total"
      @update:model-value="emit('page', $event)"
    />
  </Panel>
</template>

<script setup lang="ts">
import Pager from '../shared/pager.vue'
import Panel from '../shared/panel.vue'
import { PAGE_SIZE, type Paged } from './paged'

defineProps<{ list: Paged<unknown>; empty: string }>()
const emit = defineEmits<{ page: [page: number] }>()
</script>
