<template>
  <Bubble :name="decision.caller?.name ?? ''" :text="decision.message.text">
    <Thumbnails
      :pictures="decision.pictures?.map((address) => ({ channel: decision.channel, address }))"
    />
  </Bubble>
  <p v-if="setting" class="ad-muted">
    {{ t('quiet.setting', { setting }) }}
    <FileLink :agent="decision.agent" file="agent.acl" />
  </p>
</template>

<script setup lang="ts">
import type { DecisionRecord } from 'koishi-plugin-agentdir'
import { computed } from 'vue'
import FileLink from '../shared/file-link.vue'
import { textsOf } from '../shared/texts'
import Bubble from './bubble.vue'
import Thumbnails from './thumbnails.vue'

/** What an author can change about a reason. */
const SETTINGS: Partial<Record<DecisionRecord['reason'], string>> = {
  'not-addressed': 'will.names, will.keywords, will.ambient',
  'not-willing': 'will.ambient',
  'judge-declined': 'will.judge',
  'judge-failed': 'will.judge',
  'quiet-hours': 'will.quiet_hours',
  cooldown: 'will.cooldown',
  'hourly-cap': 'will.max_per_hour',
  budget: 'budget',
}

const props = defineProps<{ decision: DecisionRecord }>()

const t = textsOf('ledger')
const setting = computed(() => SETTINGS[props.decision.reason])
</script>

<style scoped>
p {
  margin: 0;
}
</style>
