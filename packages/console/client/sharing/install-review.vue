<template>
  <Dialog :title="t('install.review')" @close="emit('close')">
    <label v-if="items.length > 1" class="field">
      {{ t('install.pick') }}
      <el-select v-model="pick">
        <el-option
          v-for="{ folder, kind } in items"
          :key="folder"
          :value="folder"
          :label="`${folder} (${t(`install.${kind}`)})`"
        />
      </el-select>
    </label>
    <label v-if="item.kind === 'skill'" class="field">
      {{ t('install.owner') }}
      <el-select v-model="name" filterable :placeholder="t('install.choose-owner')">
        <el-option v-for="agent in agents" :key="agent" :value="agent" />
      </el-select>
    </label>
    <label v-else class="field">
      {{ t('name') }}
      <el-input v-model.trim="typed" />
    </label>

    <Failure :text="(name && refusal) || error" />
    <template v-if="name && preview && !refusal">
      <el-alert v-if="risks.length > 0" type="warning" :closable="false">
        <p v-for="risk in risks" :key="risk">
          {{ t(`install.risks.${risk}`, { name: preview.name }) }}
        </p>
        <el-checkbox v-model="agreed" :label="t('install.agree')" />
      </el-alert>
      <InstallPreview :preview="preview" />
    </template>
    <template #actions>
      <el-button type="primary" :disabled="!isReady" :loading="busy" @click="run(install)">
        {{ t('install.button') }}
      </el-button>
    </template>
  </Dialog>
</template>

<script setup lang="ts">
import { watchDebounced } from '@vueuse/core'
import type { SourceItem } from 'koishi-plugin-agentdir'
import { computed, ref, watch } from 'vue'
import { useRouter } from 'vue-router'
import { call } from '../shared/call'
import Dialog from '../shared/dialog.vue'
import Failure from '../shared/failure.vue'
import { browserZone } from '../shared/format'
import { useLive } from '../shared/live'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'
import { useWork } from '../shared/work'
import InstallPreview from './install-preview.vue'

/** Each preview writes the whole agent to disk, which is too much for every key. */
const TYPING_MS = 300

const props = defineProps<{
  id: string
  items: SourceItem[]
  agents: string[]
  /** The page stays where it is, and does not open the agent. */
  stays?: boolean
}>()
const emit = defineEmits<{ close: [] }>()
const t = textsOf('sharing')
const router = useRouter()
const { busy, error, run } = useWork()

const pick = ref(props.items[0]!.folder)
const item = computed(() => props.items.find(({ folder }) => folder === pick.value)!)
/** Of the new agent, or of the one that gets the skill. */
const name = ref('')
const typed = ref('')
const agreed = ref(false)

watch(item, (it) => (name.value = typed.value = it.kind === 'agent' ? it.name : ''), {
  immediate: true,
})
watchDebounced(typed, (value) => (name.value = value), { debounce: TYPING_MS })
watch([pick, name], () => {
  agreed.value = false
  error.value = undefined
})

const { data: tried, error: refusal } = useLive([], async () => {
  const choice = { pick: pick.value, name: name.value }
  return choice.name
    ? { choice, preview: await call('previewStaged', props.id, choice) }
    : undefined
})
const preview = computed(() => tried.value?.preview)

const risks = computed(() => {
  const { kind, existed, bound, trusted } = preview.value ?? {}
  const all = kind === 'agent' ? { existed, bound, trusted } : { 'skill-existed': existed }
  return Object.entries(all).flatMap(([risk, applies]) => (applies ? risk : []))
})

const isReady = computed(() => {
  const { choice } = tried.value ?? {}
  const wanted = item.value.kind === 'agent' ? typed.value : name.value
  const isCurrent = choice?.pick === pick.value && choice.name === wanted && !refusal.value
  return isCurrent && (agreed.value || risks.value.length === 0)
})

async function install(): Promise<void> {
  const { choice, preview: shown } = tried.value!
  await call('installStaged', props.id, choice, agreed.value, browserZone())
  emit('close')
  if (props.stays) return
  const view = shown.requests.length > 0 ? 'access' : undefined
  await router.push(linkTo({ agent: shown.agent, view }))
}
</script>
