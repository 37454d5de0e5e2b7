<template>
  <svg viewBox="0 0 24 24" aria-hidden="true"><path :d="SHAPES[name]" /></svg>
</template>

<script setup lang="ts">
const SHAPES = {
  closed: 'm9 6 6 6-6 6',
  open: 'm6 9 6 6 6-6',
  file: 'M6 3h8l4 4v14H6zM14 3v4h4',
  link: 'M6 19v-6a4 4 0 0 1 4-4h9m-4-4 4 4-4 4',
  download: 'M12 4v11m-5-5 5 5 5-5M5 20h14',
  rename: 'm4 20 1-4L16 5l3 3L8 19zM14 7l3 3',
  remove: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
}

defineProps<{ name: keyof typeof SHAPES }>()
</script>

<style scoped>
svg {
  flex: none;
  width: 15px;
  height: 15px;
  fill: none;
  stroke: currentColor;
  stroke-width: 1.8;
  stroke-linecap: round;
  stroke-linejoin: round;
}
</style>
