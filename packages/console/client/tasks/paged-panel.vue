<template>
  <Panel :error="list.error">
    <el-skeleton v-if="!list.data && !list.error" :rows="1" animated />
    <p v-else-if="list.data?.total === 0" class="ad-empty">{{ empty }}</p>
    <ul v-else class="ad-list">
      <slot />
    </ul>
    <el-pagination
      v-if="list.data && list.data.total > PAGE_SIZE"
      layout="prev, pager, next"
      size="small"
      :pager-count="5"
      :page-size="PAGE_SIZE"
      :total="list.data.total"
      :current-page="list.page"
      @update:current-page="emit('page', $event)"
    />
  </Panel>
</template>

<script setup lang="ts">
import Panel from '../shared/panel.vue'
import { PAGE_SIZE, type Paged } from './paged'

defineProps<{ list: Paged<unknown>; empty: string }>()
const emit = defineEmits<{ page: [page: number] }>()
</script>
