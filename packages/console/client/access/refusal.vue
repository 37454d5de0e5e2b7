<template>
  <el-alert v-if="text" type="error" :closable="false" show-icon>
    <template #title
      ><span class="text">{{ text }}</span></template
    >
  </el-alert>
</template>

<script setup lang="ts">
defineProps<{ text?: string }>()
</script>

<style scoped>
/* A refusal can go on to list problems, a line each. */
.text {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
