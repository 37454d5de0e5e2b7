<template>
  <div class="ad-stack">
    <Panel :title="t('title')" :hint="t('hint')" :error="error">
      <template #actions>
        <el-tag v-if="place.agent" closable @close="router.push(linkTo({ view: 'channels' }))">
          {{ place.agent }}
        </el-tag>
        <el-input
          v-model="search"
          class="search"
          clearable
          :placeholder="t('search')"
          :aria-label="t('search')"
        />
      </template>
      <el-alert
        v-for="bot in page?.unlisted"
        :key="`${bot.platform}:${bot.selfId}`"
        :type="bot.problem ? 'warning' : 'info'"
        :title="t(bot.problem ? 'bot.failed' : 'bot.asking', { ...bot })"
        :closable="false"
        show-icon
      />
      <el-skeleton v-if="!page && !error" :rows="4" animated />
      <div v-else-if="page?.total === 0" class="ad-empty">
        <p>{{ t(isFiltered ? 'no-match' : 'empty') }}</p>
        <router-link v-if="!isFiltered && hasPage('sandbox')" class="ad-link" to="/sandbox">
          {{ t('open-sandbox') }}
        </router-link>
      </div>
      <ul v-else-if="page" class="ad-list">
        <Row
          v-for="entry in page.channels"
          :key="entry.key"
          :entry="entry"
          :agents="agents ?? []"
        />
      </ul>
      <Pager v-if="page" v-model="pageNumber" :size="PAGE_SIZE" :total="page.total" />
    </Panel>
    <Rules :agents="agents" />
  </div>
</template>

<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { useRouter } from 'vue-router'
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import Pager from '../shared/pager.vue'
import Panel from '../shared/panel.vue'
import { hasPage, linkTo, usePlace } from '../shared/place'
import { textsOf } from '../shared/texts'
import Row from './row.vue'
import Rules from './rules.vue'

const PAGE_SIZE = 20

const t = textsOf('channels')
const place = usePlace()
const router = useRouter()
const search = ref('')
const isFiltered = computed(() => Boolean(search.value || place.value.agent))
const pageNumber = ref(1)
watch([search, () => place.value.agent], () => (pageNumber.value = 1), { flush: 'sync' })

const { data: agents } = useLive(['agents'], () => call('agentNames'))
const { data: page, error } = useLive(['channels', 'bindings', 'holds', 'agents', 'host'], () =>
  call('listChannels', {
    search: search.value,
    agent: place.value.agent,
    offset: (pageNumber.value - 1) * PAGE_SIZE,
    limit: PAGE_SIZE,
  }),
)
</script>

<style scoped>
.search {
  width: 240px;
}
</style>
