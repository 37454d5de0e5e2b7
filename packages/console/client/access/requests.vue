<template>
  <Panel :title="t('requests.title')" :hint="t('requests.hint')">
    <template v-if="canWithdrawAll" #actions>
      <Action :run="() => call('withdrawAllRequests', agent)">{{
        t('requests.withdraw-all')
      }}</Action>
    </template>
    <el-alert
      v-if="access.trusted"
      type="warning"
      :title="t('requests.trusted-title')"
      :description="t('requests.trusted')"
      :closable="false"
      show-icon
    />
    <p v-if="access.requests.length === 0" class="ad-empty">{{ t('requests.none') }}</p>
    <ul v-else class="ad-list">
      <li v-for="request in access.requests" :key="request.id">
        <RequestText class="ad-grow" :request="request" />
        <div class="ad-row decision">
          <el-tag :type="request.approved ? 'success' : 'warning'" disable-transitions>
            {{ t(request.approved ? 'requests.approved' : 'requests.pending') }}
          </el-tag>
          <Action v-if="!request.approved" type="primary" :run="() => consider(request)">
            {{ t('requests.approve') }}
          </Action>
          <Action
            v-else-if="!access.trusted"
            :run="() => call('withdrawRequest', agent, request.id)"
          >
            {{ t('requests.withdraw') }}
          </Action>
        </div>
      </li>
    </ul>
    <span v-if="access.dormant > 0 && !access.trusted" class="ad-muted">
      {{ t('requests.dormant', { n: access.dormant }) }}
    </span>

    <Dialog v-if="program" :title="t('requests.sure', { agent })" @close="program = undefined">
      <RequestText :request="program" />
      <template #actions>
        <Action type="danger" size="default" :run="() => approve(program!)">
          {{ t('requests.allow-program') }}
        </Action>
      </template>
    </Dialog>
  </Panel>
</template>

<script setup lang="ts">
import { message } from '@koishijs/client'
import type { Access, AccessRequest } from 'koishi-plugin-agentdir'
import { computed, ref } from 'vue'
import Action from '../shared/action.vue'
import { call } from '../shared/call'
import Dialog from '../shared/dialog.vue'
import Panel from '../shared/panel.vue'
import { textsOf } from '../shared/texts'
import RequestText from './request-text.vue'

const props = defineProps<{ agent: string; access: Access }>()
const t = textsOf('access')
/** The one that is being asked about. Unlike the list, it does not follow the files. */
const program = ref<AccessRequest>()

const canWithdrawAll = computed(() => {
  const { trusted, dormant, requests } = props.access
  return !trusted && (dormant > 0 || requests.some(({ approved }) => approved))
})

async function consider(request: AccessRequest): Promise<void> {
  if (request.kind === 'program') program.value = request
  else await approve(request)
}

async function approve({ id }: AccessRequest): Promise<void> {
  const isCurrent = await call('approveRequest', props.agent, id)
  program.value = undefined
  if (!isCurrent) message.warning({ message: t('requests.changed'), duration: 8000 })
}
</script>

<style scoped>
.ad-list > li {
  align-items: flex-start;
  gap: 10px 24px;
  padding: 14px 0;
}

.decision {
  justify-content: flex-end;
  min-width: 190px;
  margin-left: auto;
}
</style>
