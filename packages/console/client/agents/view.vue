<template>
  <div class="ad-stack">
    <SettingProblems />
    <GetStarted />
    <Attention :concerns="concerns.all.value" />
    <div class="ad-row">
      <el-input
        v-if="agents?.length"
        v-model="search"
        class="search"
        clearable
        :placeholder="t('home.search')"
        :aria-label="t('home.search')"
      />
      <el-checkbox v-if="troubled.length > 0 || onlyTroubled" v-model="onlyTroubled">
        {{ t('home.troubled', { count: troubled.length }) }}
      </el-checkbox>
      <AddAgent class="actions" />
    </div>
    <Failure v-if="error" :text="error" />
    <el-skeleton v-else-if="!agents" :rows="4" animated />
    <p v-else-if="found.length === 0" class="ad-empty">
      {{ t(agents.length > 0 ? 'home.no-match' : 'home.empty') }}
    </p>
    <div class="cards">
      <Card
        v-for="agent in shown"
        :key="agent.name"
        :agent="agent"
        :concerns="concerns.of(agent.name)"
      />
    </div>
    <Pager v-model="pageNumber" :size="PAGE_SIZE" :total="found.length" />
    <DeletedAgents />
    <Backup />
  </div>
</template>

<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { useConcerns } from '../attention/concerns'
import Attention from '../attention/list.vue'
import Backup from '../data/backup.vue'
import DeletedAgents from '../files/deleted-agents.vue'
import GetStarted from '../setup/get-started.vue'
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import { useLive } from '../shared/live'
import Pager from '../shared/pager.vue'
import { textsOf } from '../shared/texts'
import AddAgent from '../sharing/add-agent.vue'
import Card from './card.vue'
import SettingProblems from './setting-problems.vue'
import { AGENT_TOPICS } from './topics'

const PAGE_SIZE = 36

const t = textsOf('agents')
const search = ref('')
const onlyTroubled = ref(false)
const pageNumber = ref(1)
watch([search, onlyTroubled], () => (pageNumber.value = 1))

const { data: agents, error } = useLive(AGENT_TOPICS, () => call('agentOverviews'))

const concerns = useConcerns()

const troubled = computed(
  () => agents.value?.filter(({ name }) => concerns.of(name).length > 0) ?? [],
)
const found = computed(() => {
  const words = search.value.toLowerCase().split(/\s+/)
  return (onlyTroubled.value ? troubled.value : (agents.value ?? [])).filter((agent) => {
    const text = `${agent.name} ${agent.description ?? ''}`.toLowerCase()
    return words.every((word) => text.includes(word))
  })
})
const shown = computed(() =>
  found.value.slice((pageNumber.value - 1) * PAGE_SIZE).slice(0, PAGE_SIZE),
)
</script>

<style scoped>
.search {
  flex: 0 1 280px;
  margin-right: 8px;
}

.actions {
  margin-left: auto;
}

.cards {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(320px, 100%), 1fr));
  gap: 16px;
}

@media (max-width: 768px) {
  .search {
    flex-basis: 100%;
    margin-right: 0;
  }
}
</style>
