<template>
  <div class="ad-row">
    <el-button type="primary" @click="open = 'create'">{{ t('create.title') }}</el-button>
    <el-button @click="open = 'install'">{{ t('install.button') }}</el-button>
    <NameDialog
      v-if="open === 'create'"
      :title="t('create.title')"
      :label="t('name')"
      example="my-helper"
      :hint="t('create.rule')"
      :submit-text="t('create.submit')"
      :apply="create"
      @close="open = undefined"
    >
      <p>{{ t('create.text') }}</p>
    </NameDialog>
    <InstallDialog v-if="open === 'install'" @close="open = undefined" />
  </div>
</template>

<script setup lang="ts">
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { call } from '../shared/call'
import { browserZone } from '../shared/format'
import NameDialog from '../shared/name-dialog.vue'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'
import InstallDialog from './install-dialog.vue'

const t = textsOf('sharing')
const router = useRouter()
const open = ref<'create' | 'install'>()

async function create(agent: string): Promise<void> {
  await call('createAgent', agent, browserZone())
  await router.push(linkTo({ agent }))
}
</script>
