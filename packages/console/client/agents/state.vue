<template>
  <span class="state" :class="tone"><slot /></span>
</template>

<script setup lang="ts">
defineProps<{ tone: 'success' | 'warning' | 'danger' | 'quiet' }>()
</script>

<style scoped>
.state {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 6px;
  color: var(--k-text-normal);
  font-size: 13px;
}

.state::before {
  content: '';
  flex: none;
  width: 8px;
  height: 8px;
  border-radius: 50%;
  background: var(--tone, var(--k-text-light));
}

.success {
  --tone: var(--k-color-success);
}

.warning {
  --tone: var(--k-color-warning);
}

.danger {
  --tone: var(--k-color-danger);
}
</style>
