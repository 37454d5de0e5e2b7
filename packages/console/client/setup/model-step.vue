<template>
  <el-alert
    v-for="{ name, text } in failing"
    :key="name"
    type="error"
    :title="t('model.failing', { model: name })"
    :description="text"
    :closable="false"
    show-icon
  />
  <el-alert v-if="model" :type="model.isKnown ? 'info' : 'warning'" :closable="false">
    {{ t(model.isKnown ? 'model.current' : 'model.unusable', { model: model.name }) }}
  </el-alert>
  <template v-if="obstacle">
    <el-alert type="warning" :title="t(`model.${obstacle}`)" :closable="false" show-icon />
    <pre v-if="obstacle === 'read-only'" class="ad-code">{{ BY_HAND }}</pre>
    <router-link
      v-else-if="hasPage('config')"
      class="ad-link"
      :to="`/plugins/${progress.host.configId ?? ''}`"
    >
      {{ t('model.open-host') }}
    </router-link>
  </template>
  <ModelForm
    v-else
    :presets="progress.presets"
    :services="progress.services"
    :current="model?.name"
  />
</template>

<script setup lang="ts">
import { computed } from 'vue'
import type { Progress } from '../../src/setup/progress'
import { useConcerns } from '../attention/concerns'
import { hasPage } from '../shared/place'
import { textsOf } from '../shared/texts'
import ModelForm from './model-form.vue'

const BY_HAND = `agentdir-host:
  providers:
    - { id: main, type: deepseek, apiKey: sk-… }
  chatModel: main:deepseek-flash`

const props = defineProps<{ progress: Progress }>()
const t = textsOf('setup')

const concerns = useConcerns()
const failing = computed(() => concerns.all.value.filter(({ kind }) => kind === 'model'))
const model = computed(() => props.progress.host.model)
const obstacle = computed(() => {
  const { host, isOwnHost, isWritable } = props.progress
  if (!host.isRunning) return 'no-host'
  if (host.configId && !isOwnHost) return 'yesimbot'
  return isWritable && isOwnHost ? undefined : 'read-only'
})
</script>
