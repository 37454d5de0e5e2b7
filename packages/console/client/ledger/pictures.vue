<template>
  <div v-if="pictures.length > 0" class="ad-row">
    <template v-for="({ url, size }, index) in pictures" :key="index">
      <el-image
        v-if="url"
        :src="url"
        :alt="t('turn.image')"
        :preview-src-list="[url]"
        fit="scale-down"
        preview-teleported
        hide-on-click-modal
      />
      <span v-else class="ad-muted">
        {{ t('turn.image-not-kept', { size: formatNumber(Math.ceil(size / 1024)) }) }}
      </span>
    </template>
  </div>
</template>

<script setup lang="ts">
import { formatNumber } from '../shared/format'
import { textsOf } from '../shared/texts'

/** One of a turn's images. It has no `url` if the ledger had no room for it. */
export interface Picture {
  url: string | null
  size: number
}

defineProps<{ pictures: Picture[] }>()

const t = textsOf('ledger')
</script>

<style scoped>
.el-image {
  border: 1px solid var(--k-color-divider);
  border-radius: 6px;
}

.el-image :deep(img) {
  display: block;
  max-width: 240px;
  max-height: 160px;
}
</style>
