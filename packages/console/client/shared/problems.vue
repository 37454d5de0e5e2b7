<template>
  <ul class="ad-list problems" :aria-label="t('problems')">
    <li v-for="({ severity, file, line, message }, index) in problems" :key="index">
      <el-tag size="small" :type="severity === 'error' ? 'danger' : 'warning'" disable-transitions>
        {{ t(`severity.${severity}`) }}
      </el-tag>
      <FileLink
        v-if="file !== '.'"
        class="ad-code"
        :agent="agent"
        :file="file"
        :line="line"
        @click="emit('follow')"
      />
      <span class="ad-grow">{{ message }}</span>
    </li>
  </ul>
</template>

<script setup lang="ts">
import type { FileListing } from 'koishi-plugin-agentdir'
import FileLink from './file-link.vue'
import { textsOf } from './texts'

defineProps<{ agent: string; problems: FileListing['diagnostics'] }>()
const emit = defineEmits<{ follow: [] }>()

const t = textsOf('shared')
</script>

<style scoped>
.problems > li {
  align-items: baseline;
  padding: 6px 0;
}
</style>
