<template>
  <div class="ad-stack">
    <el-input
      v-model="typed"
      class="search"
      clearable
      :placeholder="t('search')"
      :aria-label="t('search')"
    />
    <Notes :agent="agent" :search="search" />
    <State :agent="agent" :search="search" />
  </div>
</template>

<script setup lang="ts">
import { computed, ref } from 'vue'
import { textsOf } from '../shared/texts'
import Notes from './notes.vue'
import State from './state.vue'

defineProps<{ agent: string }>()

const t = textsOf('data')
const typed = ref('')
const search = computed(() => typed.value.trim())
</script>

<style scoped>
.search {
  max-width: 360px;
}
</style>
