<template>
  <form class="ad-stack" @submit.prevent="run(save)">
    <el-radio-group
      v-model="choice.preset"
      class="ad-row choices"
      :aria-label="t('model.service')"
      :disabled="busy"
    >
      <el-radio v-for="name in names" :key="name" :value="name" :label="name" border>
        {{ t(`services.${name}`) }}
      </el-radio>
    </el-radio-group>
    <label class="field">
      {{ t('model.address') }}
      <el-input v-model="form.baseURL" placeholder="https://api.example.com/v1" />
    </label>
    <div class="field">
      <label class="field">
        {{ t('model.key') }}
        <el-input
          v-model="form.apiKey"
          type="password"
          autocomplete="new-password"
          show-password
          :placeholder="hasKey ? t('kept') : preset.keys ? '' : t('model.key-optional')"
        />
      </label>
      <a v-if="preset.keys" class="ad-link" :href="preset.keys" target="_blank" rel="noreferrer">
        {{ t('model.get-key', { service: t(`services.${choice.preset}`) }) }}
      </a>
    </div>
    <div class="field">
      {{ t('model.name') }}
      <div class="ad-row">
        <el-input
          v-model="form.model"
          class="ad-grow"
          :aria-label="t('model.name')"
          :placeholder="t('model.name-hint')"
        />
        <el-button :disabled="busy || !form.baseURL" @click="run(list)">{{
          t('model.list')
        }}</el-button>
      </div>
    </div>
    <p v-if="models?.length === 0" class="ad-muted">{{ t('model.no-list') }}</p>
    <div v-else-if="models" class="ad-row models">
      <el-button
        v-for="name in matching"
        :key="name"
        data-harmless
        size="small"
        :type="name === form.model ? 'primary' : undefined"
        @click="form.model = name"
      >
        {{ name }}
      </el-button>
    </div>
    <Failure :text="error" />
    <el-alert v-if="saved" type="success" :title="saved" :closable="false" show-icon />
    <div class="ad-row">
      <el-button
        type="primary"
        native-type="submit"
        :loading="busy"
        :disabled="!form.baseURL || !form.model.trim()"
      >
        {{ t('model.save') }}
      </el-button>
      <span class="ad-muted">{{ t('model.cost') }}</span>
    </div>
  </form>
</template>

<script setup lang="ts">
import type { ModelProblem } from 'koishi-plugin-agentdir'
import { computed, ref, watch } from 'vue'
import type { SavedService, ServiceForm } from '../../src/setup/model'
import type { Preset, PresetName } from '../../src/setup/presets'
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import { textsOf } from '../shared/texts'
import { useWork } from '../shared/work'
import { useDraft } from './draft'

/** For these the host's own texts name its settings, and ours the fields of this form. */
const REWORDED = [
  'key',
  'bad-key',
  'address',
  'bad-url',
  'model',
  'balance',
  'transient',
  'timeout',
]

type Fields = Omit<ServiceForm, 'preset'> & { model: string }

const props = defineProps<{
  presets: Record<PresetName, Preset>
  services: SavedService[]
  current?: string
}>()
const t = textsOf('setup')
const { busy, error, run } = useWork()

const names = Object.keys(props.presets) as PresetName[]
const inUse = props.services.find(({ id }) => props.current?.startsWith(`${id}:`))
const choice = useDraft('service', { preset: inUse?.preset ?? 'deepseek' })
// Each service has its own fields, so that one's key is never sent to another.
const forms = useDraft('models', Object.fromEntries(names.map((name) => [name, fieldsFor(name)])))
const form = computed(() => forms.value[choice.value.preset]!)
const preset = computed<Preset>(() => props.presets[choice.value.preset])
const models = ref<string[]>()
const saved = ref<string>()

const hasKey = computed(() =>
  props.services.some((it) => it.hasKey && it.baseURL === form.value.baseURL),
)
const matching = computed(() => {
  const typed = form.value.model.trim()
  if (models.value?.includes(typed)) return models.value
  const found = models.value?.filter((name) => name.toLowerCase().includes(typed.toLowerCase()))
  return found?.length ? found : models.value
})

watch(form, () => (models.value = saved.value = error.value = undefined))

function fieldsFor(name: PresetName): Fields {
  const service = [inUse, ...props.services].find((it) => it?.preset === name)
  const model = inUse && service === inUse ? props.current!.slice(inUse.id.length + 1) : ''
  return { baseURL: service?.baseURL ?? props.presets[name].baseURL, apiKey: '', model }
}

function service(): ServiceForm {
  const { baseURL, apiKey } = form.value
  return { preset: choice.value.preset, baseURL, apiKey }
}

function failure({ cause, text, detail }: ModelProblem): Error {
  const advice = REWORDED.includes(cause) ? t(`model.problems.${cause}`) : text
  return new Error(detail ? `${advice}\n${detail}` : advice)
}

async function list(): Promise<void> {
  models.value = saved.value = undefined
  const listed = await call('listModels', service())
  // A service without a list cannot be told from a wrong address. The test will tell.
  if (!listed.ok && listed.problem.cause !== 'address') throw failure(listed.problem)
  models.value = listed.ok ? listed.models : []
}

async function save(): Promise<void> {
  saved.value = undefined
  const test = await call('setModel', service(), form.value.model)
  if (!test.ok) throw failure(test.problem)
  form.value.apiKey = ''
  saved.value = t('model.saved', { model: test.model, seconds: (test.ms / 1000).toFixed(1) })
}
</script>

<style scoped>
.models {
  max-height: 160px;
  overflow: auto;
}
</style>
