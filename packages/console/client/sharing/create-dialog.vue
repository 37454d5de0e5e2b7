<template>
  <Dialog :title="t('create.title')" @close="emit('close')" @opened="input?.focus()">
    <p>{{ t('create.text') }}</p>
    <form @submit.prevent="create">
      <label class="field">
        {{ t('name') }}
        <el-input ref="input" v-model.trim="name" placeholder="my-helper" />
      </label>
    </form>
    <p class="ad-muted">{{ t('create.rule') }}</p>
    <Failure :text="error" />
    <template #actions>
      <el-button type="primary" :disabled="!name" :loading="busy" @click="create">
        {{ t('create.submit') }}
      </el-button>
    </template>
  </Dialog>
</template>

<script setup lang="ts">
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { call } from '../shared/call'
import Dialog from '../shared/dialog.vue'
import Failure from '../shared/failure.vue'
import { linkTo } from '../shared/place'
import { useWork } from '../shared/work'
import { useText } from './text'

const emit = defineEmits<{ close: [] }>()
const t = useText()
const router = useRouter()
const { busy, error, run } = useWork()
const input = ref<HTMLElement>()
const name = ref('')

function create(): Promise<void> {
  const agent = name.value
  return run(async () => {
    await call('createAgent', agent)
    emit('close')
    await router.push(linkTo({ agent }))
  })
}
</script>
