<template>
  <router-link class="ad-link" :to="linkTo({ view: 'files', agent, file, line: line?.toString() })">
    {{ line ? `${file}:${line}` : file }}
  </router-link>
</template>

<script setup lang="ts">
import { linkTo } from './place'

defineProps<{ agent: string; file: string; line?: number }>()
</script>

<style scoped>
a {
  overflow-wrap: anywhere;
}
</style>
