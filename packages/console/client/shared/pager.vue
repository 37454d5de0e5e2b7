<template>
  <el-pagination
    v-model:current-page="page"
    layout="prev, pager, next"
    hide-on-single-page
    :pager-count="5"
    :page-size="size"
    :total="total"
  />
</template>

<script setup lang="ts">
defineProps<{ size: number; total: number }>()

/** From 1. Element lowers it when the list shrinks under the page that is shown. */
const page = defineModel<number>({ required: true })
</script>

<style scoped>
.el-pagination {
  justify-content: center;
}
</style>
