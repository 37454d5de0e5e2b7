<template>
  <SettingProblems v-if="plugin?.startsWith('koishi-plugin-agentdir')" />
</template>

<script setup lang="ts">
// Koishi's form calls every save a success, so what is wrong with it stands above the form.
import { inject, type Ref } from 'vue'
import SettingProblems from './setting-problems.vue'

const plugin = inject<Ref<string | undefined>>('plugin:name')
</script>
