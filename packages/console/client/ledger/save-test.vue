<template>
  <footer class="ad-stack">
    <el-alert v-if="saved" type="success" :closable="false" show-icon>
      <template #title>
        {{ t('test.saved') }}
        <FileLink :agent="agent" :file="saved.file" />
      </template>
      {{ saved.differs ? t(`test.${saved.differs}`) : '' }} {{ t('test.review') }}
    </el-alert>
    <span v-else-if="!tried && !error" class="ad-muted">{{ t('test.trying') }}</span>
    <span v-else-if="tried?.obstacle" class="ad-muted">
      {{ t('test.impossible') }} {{ withoutAdvice(tried.obstacle) }}
    </span>
    <form v-else-if="tried" class="ad-row" @submit.prevent="run(save)">
      <el-input v-model="name" class="ad-grow" :aria-label="t('test.name')">
        <template #prepend>tests/</template>
        <template #append>.yml</template>
      </el-input>
      <el-button native-type="submit" :loading="busy">{{ t('test.save') }}</el-button>
      <span class="ad-muted hint">{{ t('test.hint') }}</span>
    </form>
    <Failure :text="refusal ?? error" />
  </footer>
</template>

<script setup lang="ts">
import type { RecordedTest } from 'koishi-plugin-agentdir'
import { ref } from 'vue'
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import FileLink from '../shared/file-link.vue'
import { useLive } from '../shared/live'
import { textsOf } from '../shared/texts'
import { useWork } from '../shared/work'
import { withoutAdvice } from './advice'

const props = defineProps<{ id: string; agent: string }>()

const t = textsOf('ledger')
const { data: tried, error } = useLive([], () => call('obstacleToTest', props.id))
const { busy, error: refusal, run } = useWork()
const name = ref(`turn-${props.id.slice(0, 8)}`)
const saved = ref<RecordedTest>()

async function save(): Promise<void> {
  saved.value = await call('saveTurnAsTest', props.id, name.value)
}
</script>

<style scoped>
footer {
  padding-top: 16px;
  border-top: 1px solid var(--k-color-divider);
}

.hint {
  flex-basis: 100%;
}
</style>
