<template>
  <section class="ad-panel">
    <header v-if="title || $slots.actions">
      <h2>{{ title }}</h2>
      <div class="ad-row"><slot name="actions" /></div>
    </header>
    <p v-if="hint" class="ad-muted hint">{{ hint }}</p>
    <Failure :text="error" />
    <slot />
  </section>
</template>

<script setup lang="ts">
import Failure from './failure.vue'

defineProps<{ title?: string; hint?: string; error?: string }>()
</script>

<style scoped>
header {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
}

h2 {
  margin: 0;
  font-size: 15px;
  font-weight: 600;
}

.hint {
  margin: -6px 0 0;
}
</style>
