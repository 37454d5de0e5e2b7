<template>
  <el-button @click="isOpen = true">{{ t('rename.button') }}</el-button>
  <NameDialog
    v-if="isOpen"
    :title="t('rename.title', { agent })"
    :label="t('rename.label')"
    example="my-helper"
    :hint="textsOf('sharing')('create.rule')"
    :submit-text="t('rename.button')"
    :initial="agent"
    :apply="rename"
    @close="isOpen = false"
  >
    <p>{{ t('rename.text') }}</p>
  </NameDialog>
</template>

<script setup lang="ts">
import { ref } from 'vue'
import { useRouter } from 'vue-router'
import { moveFileDrafts } from '../files/drafts'
import { moveSettingDrafts } from '../settings/drafts'
import { call } from '../shared/call'
import NameDialog from '../shared/name-dialog.vue'
import { linkTo } from '../shared/place'
import { textsOf } from '../shared/texts'

const props = defineProps<{ agent: string }>()

const t = textsOf('data')
const router = useRouter()
const isOpen = ref(false)

async function rename(name: string): Promise<void> {
  const { agent } = props
  if (name === agent) return
  await call('renameAgent', agent, name)
  moveFileDrafts(agent, name)
  moveSettingDrafts(agent, name)
  await router.replace(linkTo({ agent: name }))
}
</script>
