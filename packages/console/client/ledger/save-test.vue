<template>
  <footer class="ad-stack">
    <el-alert v-if="saved" type="success" :closable="false" show-icon>
      <template #title>
        {{ t('test.saved') }}
        <router-link class="ad-link" :to="linkTo({ view: 'files', agent, file: saved.file })">
          {{ saved.file }}
        </router-link>
      </template>
      {{ saved.exact ? '' : t('test.inexact') }} {{ t('test.review') }}
    </el-alert>
    <div v-else class="ad-row">
      <el-button :loading="saving" @click="save">{{ t('test.save') }}</el-button>
      <span class="ad-muted ad-grow">{{ t('test.hint') }}</span>
    </div>
    <el-alert v-if="refusal" type="warning" :title="refusal" :closable="false" show-icon />
  </footer>
</template>

<script setup lang="ts">
import type { RecordedTest } from 'koishi-plugin-agentdir'
import { ref } from 'vue'
import { call } from '../shared/call'
import { messageOf } from '../shared/errors'
import { linkTo } from '../shared/place'
import { useText } from './text'

const props = defineProps<{ id: string; agent: string }>()

const t = useText()
const saving = ref(false)
const saved = ref<RecordedTest>()
const refusal = ref<string>()

async function save(): Promise<void> {
  saving.value = true
  refusal.value = undefined
  try {
    saved.value = await call('saveTurnAsTest', props.id)
  } catch (error) {
    refusal.value = messageOf(error)
  }
  saving.value = false
}
</script>

<style scoped>
footer {
  padding-top: 16px;
  border-top: 1px solid var(--k-color-divider);
}
</style>
