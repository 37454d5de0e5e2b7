<template>
  <span v-if="pictures?.length" class="thumbnails" :class="{ small }">
    <Thumbnail
      v-for="picture in pictures.slice(0, small ? MAX_SMALL : undefined)"
      :key="JSON.stringify(picture)"
      :picture="picture"
      :small="small"
    />
  </span>
</template>

<script setup lang="ts">
import type { PictureRef } from 'koishi-plugin-agentdir'
import Thumbnail from './thumbnail.vue'

const MAX_SMALL = 3

/** `small`: as high as a line of text, for a row. */
defineProps<{ pictures?: PictureRef[]; small?: boolean }>()
</script>

<style scoped>
.thumbnails {
  display: inline-flex;
  flex-wrap: wrap;
  gap: 4px;
  vertical-align: middle;
}

.small {
  flex-wrap: nowrap;
  margin-right: 4px;
}
</style>
