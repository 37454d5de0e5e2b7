<template>
  <li>
    <div class="ad-grow ad-row">
      <strong class="ad-code">{{ variable.name }}</strong>
      <el-tag :type="TAGS[variable.source]" disable-transitions>
        {{ t(`variables.${variable.source}`) }}
      </el-tag>
      <span v-if="!variable.used" class="ad-muted">{{ t('variables.unused') }}</span>
    </div>
    <form class="ad-row ad-grow" @submit.prevent="run(save)">
      <template v-if="variable.used">
        <el-input
          v-model="value"
          class="ad-grow"
          type="password"
          autocomplete="new-password"
          :aria-label="t('variables.label', { name: variable.name })"
          :placeholder="t(variable.source === 'unset' ? 'variables.type' : 'variables.retype')"
        />
        <el-button native-type="submit" type="primary" :disabled="!value" :loading="busy">
          {{ t('variables.save') }}
        </el-button>
      </template>
      <Action
        v-if="variable.source === 'stored' || variable.hasEarlier"
        size="default"
        :run="() => call('clearVariable', agent, variable.name)"
      >
        {{ t('variables.clear') }}
      </Action>
    </form>
    <div v-if="variable.hasEarlier && variable.used" class="ad-row whole">
      <span class="ad-muted">{{ t('variables.earlier') }}</span>
      <Action :run="() => call('inheritVariable', agent, variable.name)">
        {{ t('variables.inherit') }}
      </Action>
    </div>
    <Failure :text="error" />
  </li>
</template>

<script setup lang="ts">
import { message } from '@koishijs/client'
import type { Access } from 'koishi-plugin-agentdir'
import { ref } from 'vue'
import Action from '../shared/action.vue'
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import { textsOf } from '../shared/texts'
import { useWork } from '../shared/work'

const TAGS = { stored: 'success', process: 'info', unset: 'warning' } as const

const props = defineProps<{ agent: string; variable: Access['variables'][number] }>()
const t = textsOf('access')
const { busy, error, run } = useWork()
const value = ref('')

async function save(): Promise<void> {
  const { name } = props.variable
  await call('setVariable', props.agent, name, value.value)
  value.value = ''
  message.success(t('variables.saved', { name }))
}
</script>

<style scoped>
form.ad-grow {
  flex-basis: 300px;
  flex-wrap: nowrap;
  justify-content: flex-end;
}

.whole {
  width: 100%;
}
</style>
