<template>
  <Failure :text="error" />
  <template v-if="accounts">
    <el-radio-group
      v-model="choice.platform"
      class="ad-row choices"
      :aria-label="t('steps.platform')"
    >
      <el-radio
        v-for="{ platform, connection } in accounts"
        :key="platform"
        :value="platform"
        :label="platform"
        border
      >
        {{ t(`platforms.${platform}.name`) }}{{ connection?.state === 'online' ? ' ✓' : '' }}
      </el-radio>
    </el-radio-group>
    <AccountForm
      v-if="saved"
      :key="saved.platform"
      :saved="saved"
      :is-writable="isWritable"
      @changed="refresh"
    />
  </template>
  <el-skeleton v-else-if="!error" :rows="4" animated />
</template>

<script setup lang="ts">
import { useIntervalFn } from '@vueuse/core'
import { computed, onActivated, onDeactivated } from 'vue'
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import { useLive } from '../shared/live'
import { textsOf } from '../shared/texts'
import AccountForm from './account-form.vue'
import { useDraft } from './draft'

/** Nothing announces that the other side has been put right. */
const LOOK_EVERY_MS = 2500

defineProps<{ isWritable: boolean }>()
const t = textsOf('setup')
const choice = useDraft('platform', { platform: 'onebot' })
const { data: accounts, error, refresh } = useLive(['channels'], () => call('listAccounts'))
const saved = computed(() => accounts.value?.find((it) => it.platform === choice.value.platform))

const { pause, resume } = useIntervalFn(refresh, LOOK_EVERY_MS)
onDeactivated(pause)
onActivated(resume)
</script>
