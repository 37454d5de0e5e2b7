<template>
  <Failure :text="form.error" />
  <el-skeleton v-if="!settings && !form.error" :rows="6" animated />
  <div v-else-if="settings" ref="root" class="ad-stack">
    <Panel v-if="settings.mistakes.length > 0" :title="t('broken.title')" :hint="t('broken.hint')">
      <Problems :agent="agent" :problems="settings.mistakes" />
    </Panel>
    <Panel
      v-for="{ name, fields } in sections"
      :key="name"
      :title="t(`sections.${name}.title`)"
      :hint="t(`sections.${name}.hint`)"
    >
      <div class="fields">
        <FieldRow
          v-for="field in fields.filter((it) => isShown(it, fields))"
          :key="field.key"
          :field="field"
          :form="form"
          :settings="settings"
        />
      </div>
    </Panel>

    <div class="ad-panel bar">
      <Failure :text="work.error.value" />
      <div class="ad-row">
        <span class="ad-grow" role="status">
          {{ status }}
          <router-link v-if="next" class="ad-link" :to="linkTo({ view: next.view, agent })">
            {{ t(next.text, { count: settings.pending }) }}
          </router-link>
        </span>
        <div class="ad-row">
          <el-button :disabled="count === 0 || work.busy.value" @click="form.discard()">
            {{ t('discard') }}
          </el-button>
          <el-button
            type="primary"
            :disabled="count === 0"
            :loading="work.busy.value"
            @click="save"
          >
            {{ t('save') }}
          </el-button>
        </div>
      </div>
    </div>
  </div>
</template>

<script setup lang="ts">
import { message } from '@koishijs/client'
import type { ChannelEntry } from 'koishi-plugin-agentdir'
import { computed, nextTick, onBeforeUnmount, onDeactivated, ref } from 'vue'
import Failure from '../shared/failure.vue'
import Panel from '../shared/panel.vue'
import { linkTo } from '../shared/place'
import Problems from '../shared/problems.vue'
import { textsOf } from '../shared/texts'
import { useWork } from '../shared/work'
import FieldRow from './field.vue'
import { agentSections, CHANNEL_SECTIONS, type Field } from './fields'
import { useForm } from './form'

const props = defineProps<{ agent: string; entry?: ChannelEntry }>()

const t = textsOf('settings')
const root = ref<HTMLElement>()
const form = useForm(props.agent, props.entry)
const work = useWork()

const settings = computed(() => form.settings)
const sections = computed(() => {
  if (props.entry) return CHANNEL_SECTIONS
  return settings.value ? agentSections(settings.value) : []
})
const count = computed(() => Object.keys(form.draft).length)

const status = computed(() => {
  if (form.outcome === 'refused') return t('status.refused')
  if (count.value > 0) return t('status.unsaved', { count: count.value })
  return form.outcome === 'saved' ? t('status.saved') : ''
})

/** What still stands between the saved settings and the bot's doing as they say. */
const next = computed(() => {
  if (settings.value?.isRefused) return { view: 'summary', text: 'status.not-running' }
  return settings.value?.pending ? { view: 'access', text: 'status.pending' } : undefined
})

/** A wrong value stops the agent even in a block that is off, so it stays in sight. */
function isShown({ key }: Field, siblings: Field[]): boolean {
  const switches = siblings.filter((it) => key.startsWith(`${it.key}.`))
  return switches.every((it) => form.get(it.key)) || form.problemOf(key) !== undefined
}

async function save(): Promise<void> {
  await work.run(() => form.save())
  await nextTick()
  if (form.outcome !== 'refused') return
  root.value?.querySelector('.wrong')?.scrollIntoView({ block: 'center' })
}

function warnOfLeaving(): void {
  if (count.value > 0)
    message.warning({ message: t('left', { agent: props.agent }), showClose: true })
}
onBeforeUnmount(warnOfLeaving)
onDeactivated(warnOfLeaving)
</script>

<style scoped>
.fields {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
  gap: 16px 28px;
}

.bar {
  position: sticky;
  bottom: -8px;
  z-index: 2;
  padding: 10px 20px;
  box-shadow: 0 0 12px rgb(0 0 0 / 15%);
}

@media (max-width: 900px) {
  .fields {
    grid-template-columns: 1fr;
  }
}
</style>
