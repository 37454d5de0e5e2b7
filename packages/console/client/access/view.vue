<template>
  <div class="ad-stack">
    <Failure v-if="error" :text="error" />
    <el-skeleton v-else-if="!access" animated />
    <template v-else>
      <Requests :agent="agent" :access="access" />
      <Panel
        v-if="access.variables.length > 0"
        :title="t('variables.title')"
        :hint="t('variables.hint')"
      >
        <ul class="ad-list">
          <Variable
            v-for="variable in access.variables"
            :key="variable.name"
            :agent="agent"
            :variable="variable"
          />
        </ul>
      </Panel>
    </template>
  </div>
</template>

<script setup lang="ts">
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import { useLive } from '../shared/live'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'
import Requests from './requests.vue'
import Variable from './variable.vue'

const props = defineProps<{ agent: string }>()
const t = textsOf('access')
const { data: access, error } = useLive(['agents', 'grants'], () => call('accessOf', props.agent))
</script>
