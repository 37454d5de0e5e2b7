<template>
  <div class="feed">
    <span ref="top" />
    <Failure :text="error" />
    <div class="held">
      <el-button v-if="held" type="primary" round @click="goToNewest">
        {{ t('list.new', { count: held }) }}
      </el-button>
    </div>
    <el-skeleton v-if="!rows && !error" :rows="6" animated />
    <p v-else-if="rows?.length === 0 && open.length === 0" class="ad-empty">
      {{ t(Object.values(filter).some(Boolean) ? 'list.no-match' : 'list.empty') }}
    </p>
    <ol v-else ref="list" :aria-label="t('list.label')">
      <Row v-for="row in [...open, ...(rows ?? [])]" :key="row.id" :row="row" />
    </ol>
    <Action v-if="hasOlder" class="older" size="default" :run="loadOlder">{{
      t('list.older')
    }}</Action>
  </div>
</template>

<script setup lang="ts">
import type { Channel, LedgerQuery } from 'koishi-plugin-agentdir'
import { ref, watch } from 'vue'
import Action from '../shared/action.vue'
import Failure from '../shared/failure.vue'
import { usePlace } from '../shared/place'
import { textsOf } from '../shared/texts'
import { useFeed } from './feed'
import Row from './row.vue'

/** About the height of the console's bars, under which the first row would be hidden. */
const TOP_BARS_PX = 100

const props = defineProps<{ filter: LedgerQuery }>()
const emit = defineEmits<{ channels: [seen: Channel[]] }>()

const t = textsOf('ledger')
const place = usePlace()
const top = ref<HTMLElement>()
const list = ref<HTMLElement>()
const feed = useFeed({ ...props.filter }, isBeingRead)
const { rows, open, held, hasOlder, error, loadOlder } = feed

watch(rows, (loaded = []) => {
  const seen = loaded.map(({ channel }) => channel)
  emit('channels', seen)
})

function isBeingRead(): boolean {
  if (!list.value) return false
  const isScrolled = list.value.getBoundingClientRect().top < TOP_BARS_PX
  return isScrolled || Boolean(place.value.turn) || list.value.matches(':hover, :focus-within')
}

function goToNewest(): void {
  feed.showHeld()
  top.value?.scrollIntoView({ block: 'nearest' })
}
</script>

<style scoped>
.feed {
  display: flex;
  flex-direction: column;
}

ol {
  margin: 0 -10px;
  padding: 0;
  list-style: none;
}

/* It has no height, so that nothing moves when its button appears. */
.held {
  position: sticky;
  top: 0;
  z-index: 1;
  height: 0;
  text-align: center;
}

.older {
  align-self: center;
  margin-top: 12px;
}
</style>
