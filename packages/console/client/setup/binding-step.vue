<template>
  <Failure :text="error" />
  <el-input
    v-if="search || (page && page.total > MAX_SHOWN)"
    v-model="search"
    clearable
    :placeholder="t('binding.search')"
    :aria-label="t('binding.search')"
  />
  <ul v-if="channels.length > 0" class="ad-list">
    <Row v-for="entry in channels" :key="entry.key" :entry="entry" :agents="agents ?? []" />
  </ul>
  <p v-if="page" class="ad-muted">{{ t('binding.missing') }}</p>
  <el-alert v-if="isDone" type="success" :title="t('binding.done')" :closable="false" show-icon>
    <router-link class="ad-link" :to="linkTo({ view: 'ledger' })">{{
      t('binding.ledger')
    }}</router-link>
  </el-alert>
</template>

<script setup lang="ts">
import { computed, ref } from 'vue'
import Row from '../channels/row.vue'
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import { useLive } from '../shared/live'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'

const MAX_SHOWN = 20

defineProps<{ isDone: boolean }>()
const t = textsOf('setup')
const search = ref('')

const { data: agents } = useLive(['agents'], () => call('agentNames'))
const { data: page, error } = useLive(['channels', 'bindings', 'holds', 'agents'], () =>
  call('listChannels', { search: search.value, limit: MAX_SHOWN }),
)
const channels = computed(
  () =>
    page.value?.channels.filter(({ channel }) => !channel.platform.startsWith('sandbox:')) ?? [],
)
</script>
