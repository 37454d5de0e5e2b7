<template>
  <form class="ad-stack" @submit.prevent="run(connect)">
    <p class="ad-muted">{{ own('about') }}</p>
    <ol>
      <li v-for="line in ['first', 'second', 'third']" :key="line">{{ own(line, { port }) }}</li>
    </ol>
    <a class="ad-link" :href="SITES[saved.platform]" target="_blank" rel="noreferrer">{{
      own('site')
    }}</a>
    <el-alert
      v-if="!isWritable"
      type="warning"
      :title="t('platforms.read-only', { platform: saved.platform })"
      :closable="false"
      show-icon
    />
    <template v-else>
      <label v-if="saved.platform !== 'discord'" class="field">
        {{ own('account') }}
        <el-input v-model="form.account" inputmode="numeric" />
      </label>
      <label v-if="isOneBot" class="field">
        {{ own('endpoint') }}
        <el-input v-model="form.endpoint" />
      </label>
      <label class="field">
        {{ own('secret') }}
        <el-input
          v-model="form.secret"
          :type="isOneBot ? 'text' : 'password'"
          :show-password="!isOneBot"
          autocomplete="new-password"
          :placeholder="saved.hasSecret ? t('kept') : ''"
        />
      </label>
      <el-checkbox v-if="saved.platform === 'qq'" v-model="form.sandbox" :label="own('sandbox')" />
    </template>
    <el-alert
      v-if="saved.connection"
      :type="TONES[saved.connection.state]"
      :title="stateText(saved.connection)"
      :description="saved.connection.detail"
      :closable="false"
      show-icon
    />
    <Failure :text="error" />
    <div v-if="isWritable" class="ad-row">
      <el-button type="primary" native-type="submit" :loading="busy">{{
        t('platforms.connect')
      }}</el-button>
      <el-button v-if="saved.connection" :disabled="busy" @click="run(disconnect)">{{
        t('platforms.disconnect')
      }}</el-button>
    </div>
  </form>
</template>

<script setup lang="ts">
import { computed } from 'vue'
import type { Connection } from '../../src/setup/connection'
import type { Account } from '../../src/setup/platforms'
import { call } from '../shared/call'
import Failure from '../shared/failure.vue'
import { textsOf } from '../shared/texts'
import { useWork } from '../shared/work'
import { useDraft } from './draft'

const SITES = {
  onebot: 'https://napneko.github.io',
  qq: 'https://q.qq.com',
  discord: 'https://discord.com/developers/applications',
}
const TONES = { online: 'success', connecting: 'info', failed: 'error' } as const

const props = defineProps<{ saved: Account; isWritable: boolean }>()
const emit = defineEmits<{ changed: [] }>()
const t = textsOf('setup')
const { busy, error, run } = useWork()

const { platform, account, endpoint, sandbox, hasSecret } = props.saved
const isOneBot = platform === 'onebot'
const form = useDraft(platform, {
  account,
  endpoint: endpoint || 'ws://127.0.0.1:3001',
  secret: '',
  sandbox,
})
// Without a token, whatever reaches NapCat's port can use the QQ account.
if (isOneBot && !hasSecret) form.value.secret ||= newToken()

const port = computed(() => /:(\d+)/.exec(form.value.endpoint)?.[1] ?? '3001')

function own(key: string, params?: Record<string, unknown>): string {
  return t(`platforms.${platform}.${key}`, params)
}

function newToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(12))
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')
}

function stateText({ state, cause }: Connection): string {
  return t(cause ? `platforms.causes.${cause}` : `platforms.${state}`)
}

async function connect(): Promise<void> {
  await call('connectAccount', platform, form.value)
  // NapCat's token may still have to be copied over.
  if (!isOneBot) form.value.secret = ''
  emit('changed')
}

async function disconnect(): Promise<void> {
  await call('disconnectAccount', platform)
  emit('changed')
}
</script>

<style scoped>
ol {
  margin: 0;
  padding-left: 20px;
}
</style>
