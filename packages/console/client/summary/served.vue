<template>
  <Panel
    :title="t('channels')"
    :error="error"
    :hint="page?.total === 0 ? t(isBound ? 'served.unknown' : 'served.none') : undefined"
  >
    <template #actions>
      <router-link class="ad-link" :to="linkTo({ view: 'channels' })">
        {{ t('served.bind') }}
      </router-link>
    </template>
    <ul v-if="page?.total" class="ad-list">
      <li v-for="entry in page.channels" :key="entry.key">
        <ChannelName class="ad-grow" :entry="entry" />
      </li>
      <li v-if="page.total > SHOWN">
        <router-link class="ad-link" :to="linkTo({ view: 'channels', agent })">
          {{ t('parts.all', { count: page.total }) }}
        </router-link>
      </li>
    </ul>
  </Panel>
</template>

<script setup lang="ts">
import ChannelName from '../channels/name.vue'
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import Panel from '../shared/panel.vue'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'

const SHOWN = 5

const props = defineProps<{ agent: string; isBound: boolean }>()

const t = textsOf('summary')
const { data: page, error } = useLive(['channels', 'bindings', 'holds'], () =>
  call('listChannels', { agent: props.agent, limit: SHOWN }),
)
</script>
