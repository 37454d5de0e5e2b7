<template>
  <Panel :title="title" :hint="page?.total ? hint : undefined" :error="error">
    <el-skeleton v-if="!page && !error" :rows="1" animated />
    <p v-else-if="page?.total === 0" class="ad-empty">{{ empty }}</p>
    <ul v-else class="ad-list">
      <slot :items="page?.items ?? []" />
    </ul>
    <Pager v-if="page" v-model="pageNumber" :size="PAGE_SIZE" :total="page.total" />
  </Panel>
</template>

<script setup lang="ts" generic="Item">
import type { TaskPage, TaskQuery, Topic } from 'koishi-plugin-agentdir'
import { ref } from 'vue'
import { useLive } from './live'
import Pager from './pager.vue'
import Panel from './panel.vue'

const PAGE_SIZE = 10

const props = defineProps<{
  title: string
  /** Shown only above items. */
  hint?: string
  empty: string
  topics: Topic[]
  load(paging: TaskQuery): Promise<TaskPage<Item>>
}>()

const pageNumber = ref(1)
const { data: page, error } = useLive(props.topics, () =>
  props.load({ offset: (pageNumber.value - 1) * PAGE_SIZE, limit: PAGE_SIZE }),
)
</script>
