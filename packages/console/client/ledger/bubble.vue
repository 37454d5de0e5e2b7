<template>
  <div class="bubble" :class="{ ours }">
    <span class="ad-muted">{{ name }}</span>
    <p v-if="text">{{ text }}</p>
    <slot />
  </div>
</template>

<script setup lang="ts">
defineProps<{ name: string; text: string; ours?: boolean }>()
</script>

<style scoped>
.bubble {
  display: flex;
  flex-direction: column;
  gap: 4px;
  padding: 8px 12px;
  border-left: 3px solid var(--k-text-light);
  border-radius: 6px;
  background: var(--ad-well);
  overflow-wrap: anywhere;
}

.ours {
  border-color: var(--k-color-primary);
}

p {
  margin: 0;
  line-height: 1.55;
  white-space: pre-wrap;
}
</style>
