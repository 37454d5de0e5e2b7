<template>
  <div class="picture">
    <Failure :text="error" />
    <p v-if="isBroken" class="ad-empty">{{ t('picture.broken') }}</p>
    <img v-else-if="source" :src="source" :alt="path" @error="isBroken = true" />
    <p v-else-if="!error" class="ad-empty">{{ t('loading') }}</p>
  </div>
</template>

<script setup lang="ts">
// An <img> runs no script. Opened in a tab, a data: address has no origin, where a blob: has ours.
import { ref, watch } from 'vue'
import Failure from '../shared/failure.vue'
import { useLive } from '../shared/live'
import { textsOf } from '../shared/texts'
import { readAsBase64 } from '../transfer/bytes'
import { fetchFile } from '../transfer/parts'

const props = defineProps<{ agent: string; path: string; type: string }>()

const t = textsOf('files')
const isBroken = ref(false)
const { data: source, error } = useLive([], async () => {
  const base64 = await readAsBase64(await fetchFile(props.agent, props.path))
  return `data:${props.type};base64,${base64}`
})
watch(source, () => (isBroken.value = false))
</script>

<style scoped>
.picture {
  display: flex;
  flex: 1;
  align-items: center;
  justify-content: center;
  min-height: 0;
  padding: 16px;
}

img {
  max-width: 100%;
  max-height: 100%;
  background: repeating-conic-gradient(#ddd 0 25%, #fff 0 50%) 0 0 / 16px 16px;
  object-fit: contain;
}
</style>
