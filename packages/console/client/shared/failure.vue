<template>
  <el-alert v-if="text" type="error" :title="text" :closable="false" show-icon />
</template>

<script setup lang="ts">
defineProps<{ text?: string }>()
</script>

<style scoped>
/* A failure can go on to list problems, a line each. */
.el-alert {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
