<template>
  <router-link class="ad-link" :to="linkTo({ agent })">{{ agent }}</router-link>
</template>

<script setup lang="ts">
import { linkTo } from './place'

defineProps<{ agent: string }>()
</script>
