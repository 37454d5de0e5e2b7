<template>
  <div class="ad-row">
    <el-button type="primary" @click="open = 'create'">{{ t('create.title') }}</el-button>
    <el-button @click="open = 'install'">{{ t('install.button') }}</el-button>
    <CreateDialog v-if="open === 'create'" @close="open = undefined" />
    <InstallDialog v-if="open === 'install'" @close="open = undefined" />
  </div>
</template>

<script setup lang="ts">
import { ref } from 'vue'
import CreateDialog from './create-dialog.vue'
import InstallDialog from './install-dialog.vue'
import { useText } from './text'

const t = useText()
const open = ref<'create' | 'install'>()
</script>
