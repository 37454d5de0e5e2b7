<template>
  <Failure :text="error" />
  <el-skeleton v-if="!examples && !error" :rows="4" animated />
  <div v-else class="examples">
    <article v-for="{ name, description, needsPlugin } in examples" :key="name" class="ad-panel">
      <strong>{{ name }}</strong>
      <p>{{ inOurLanguage(description) }}</p>
      <p v-if="needsPlugin" class="ad-muted">{{ t('agent.needs-plugin') }}</p>
      <p v-if="agents?.some((it) => it.name === name)" class="ad-muted">{{ t('agent.have-it') }}</p>
      <Action class="use" :run="() => stage(name)">{{ t('agent.use') }}</Action>
    </article>
  </div>
  <div class="ad-row">
    <el-button @click="isInstalling = true">{{ t('agent.card') }}</el-button>
    <span class="ad-muted">{{ t('agent.card-hint') }}</span>
  </div>
  <ul v-if="agents?.length" class="ad-list">
    <li v-for="{ name, counts } in agents.slice(0, MAX_SHOWN)" :key="name">
      <span class="have">{{ t('agent.have', { name }) }}</span>
      <router-link
        v-if="counts.pending > 0"
        class="ad-link"
        :to="linkTo({ agent: name, view: 'access' })"
      >
        {{ t('agent.pending', { count: counts.pending }) }}
      </router-link>
      <router-link class="ad-link" :to="linkTo({ agent: name })">{{ t('agent.open') }}</router-link>
    </li>
  </ul>
  <InstallReview v-if="staged" v-bind="staged" :agents="[]" stays @close="discard(staged.id)" />
  <InstallDialog v-if="isInstalling" stays @close="isInstalling = false" />
</template>

<script setup lang="ts">
import type { SourceItem } from 'koishi-plugin-agentdir'
import { ref } from 'vue'
import Action from '../shared/action.vue'
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import { useLive } from '../shared/live'
import { linkTo } from '../shared/place'
import { currentLocale, textsOf } from '../shared/texts'
import { attempt } from '../shared/work'
import InstallDialog from '../sharing/install-dialog.vue'
import InstallReview from '../sharing/install-review.vue'

/** The tab Agents has them all. */
const MAX_SHOWN = 8

const t = textsOf('setup')
const { data: agents } = useLive(['agents', 'grants'], () => call('agentOverviews'))
const { data: examples, error } = useLive([], () => call('listExamples'))
const staged = ref<{ id: string; items: SourceItem[] }>()
const isInstalling = ref(false)

/** The examples describe themselves in both languages. */
function inOurLanguage(description = ''): string {
  const isChinese = (text: string): boolean => /\p{sc=Han}/u.test(text)
  const halves = description.split(' · ')
  return halves.find((half) => isChinese(half) === (currentLocale() === 'zh-CN')) ?? description
}

async function stage(name: string): Promise<void> {
  staged.value = await call('stageExample', name)
}

function discard(id: string): void {
  staged.value = undefined
  void attempt(() => call('discardStaged', id))
}
</script>

<style scoped>
.examples {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(240px, 100%), 1fr));
  gap: 12px;
}

article {
  gap: 6px;
}

.have {
  margin-right: auto;
}

.use {
  align-self: flex-start;
  margin-top: auto;
}
</style>
