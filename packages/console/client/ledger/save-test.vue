<template>
  <footer class="ad-stack">
    <el-alert v-if="saved" type="success" :closable="false" show-icon>
      <template #title>
        {{ t('test.saved') }}
        <FileLink :agent="agent" :file="saved.file" />
      </template>
      {{ saved.exact ? '' : t('test.inexact') }} {{ t('test.review') }}
    </el-alert>
    <div v-else class="ad-row">
      <el-button :loading="busy" @click="run(save)">{{ t('test.save') }}</el-button>
      <span class="ad-muted ad-grow">{{ t('test.hint') }}</span>
    </div>
    <el-alert v-if="refusal" type="warning" :title="refusal" :closable="false" show-icon />
  </footer>
</template>

<script setup lang="ts">
import type { RecordedTest } from 'koishi-plugin-agentdir'
import { ref } from 'vue'
import { call } from '../shared/call'
import FileLink from '../shared/file-link.vue'
import { textsOf } from '../shared/texts'
import { useWork } from '../shared/work'

const props = defineProps<{ id: string; agent: string }>()

const t = textsOf('ledger')
const { busy, error: refusal, run } = useWork()
const saved = ref<RecordedTest>()

async function save(): Promise<void> {
  saved.value = await call('saveTurnAsTest', props.id)
}
</script>

<style scoped>
footer {
  padding-top: 16px;
  border-top: 1px solid var(--k-color-divider);
}
</style>
