<template>
  <span v-if="url === null" class="ad-muted">[{{ t('picture.missing') }}]</span>
  <span v-else ref="frame" class="frame" :class="{ small }">
    <el-image
      v-if="url"
      :src="url"
      :alt="t('picture.label')"
      :preview-src-list="small ? [] : [url]"
      :fit="small ? 'cover' : 'scale-down'"
      preview-teleported
      hide-on-click-modal
    />
  </span>
</template>

<script setup lang="ts">
// The bytes come from the bot, once the picture is in view. The page never follows a member's link.
import { useIntersectionObserver } from '@vueuse/core'
import type { PictureRef } from 'koishi-plugin-agentdir'
import { ref } from 'vue'
import { call } from '../shared/call'
import { onChange } from '../shared/live'
import { textsOf } from '../shared/texts'

/** The host fetches a member's picture when the model first needs it, a little after its message. */
const MAX_TRIES = 4

const props = defineProps<{ picture: PictureRef; small?: boolean }>()

const t = textsOf('ledger')
const frame = ref<HTMLElement>()
const url = ref<string | null>()
let tries = 0

async function load(): Promise<void> {
  tries++
  url.value = (await call('ledgerPicture', props.picture).catch(() => null)) ?? null
}

useIntersectionObserver(frame, (entries) => {
  if (tries === 0 && entries.some(({ isIntersecting }) => isIntersecting)) void load()
})
onChange(['ledger'], () => {
  if (url.value === null && tries < MAX_TRIES) void load()
})
</script>

<style scoped>
/* Of a fixed size, so that nothing moves when the picture arrives. */
.frame {
  display: flex;
  width: 160px;
  height: 120px;
  overflow: hidden;
  border-radius: 6px;
  background: var(--ad-well);
}

.small {
  width: 28px;
  height: 20px;
  border-radius: 3px;
}

.el-image {
  flex: 1;
}
</style>
