<template>
  <ul class="ad-list problems" :aria-label="t('problems')">
    <li v-for="({ severity, file, line, message }, index) in problems" :key="index">
      <el-tag size="small" :type="severity === 'error' ? 'danger' : 'warning'" disable-transitions>
        {{ t(`severity.${severity}`) }}
      </el-tag>
      <router-link
        v-if="file !== '.'"
        class="ad-link ad-code"
        :to="linkTo({ view: 'files', agent, file, line: line?.toString() })"
        @click="emit('follow')"
      >
        {{ line ? `${file}:${line}` : file }}
      </router-link>
      <span class="ad-grow">{{ message }}</span>
    </li>
  </ul>
</template>

<script setup lang="ts">
import type { Problem } from '../editor/marks'
import { linkTo } from './place'
import { useText } from './text'

defineProps<{ agent: string; problems: Problem[] }>()
const emit = defineEmits<{ follow: [] }>()

const t = useText()
</script>

<style scoped>
.problems > li {
  align-items: baseline;
  padding: 6px 0;
}

a {
  overflow-wrap: anywhere;
}
</style>
