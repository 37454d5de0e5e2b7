<template>
  <div class="ad-stack">
    <el-alert
      v-if="error || offer?.outdated"
      :type="error ? 'error' : 'warning'"
      :title="error ?? t('outdated')"
      :closable="false"
      show-icon
    >
      <router-link class="ad-link" :to="linkTo({ view: 'files', agent })">
        {{ t('open-files') }}
      </router-link>
    </el-alert>
    <template v-if="offer">
      <Problems v-if="offer.outdated" :agent="agent" :problems="offer.errors" />
      <span class="ad-muted">{{ t('intro') }}</span>
      <div class="columns">
        <Scripts :agent="agent" :scripts="offer.scripts" />
        <Code :agent="agent" :modules="offer.modules" />
      </div>
      <Tests :agent="agent" />
    </template>
    <p v-else-if="!error" class="ad-empty">{{ t('loading') }}</p>
  </div>
</template>

<script setup lang="ts">
import { provide } from 'vue'
import { call } from '../shared/call'
import { useLive } from '../shared/live'
import { linkTo } from '../shared/place'
import Problems from '../shared/problems.vue'
import { textsOf } from '../shared/texts'
import Code from './code.vue'
import { REVISION } from './run'
import Scripts from './scripts.vue'
import Tests from './tests.vue'

const props = defineProps<{ agent: string }>()

const t = textsOf('try')
const { data: offer, error } = useLive(['agents'], () => call('trialOffer', props.agent))
provide(REVISION, () => offer.value?.revision)
</script>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr));
  gap: 16px;
}
</style>
