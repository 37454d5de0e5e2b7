<template>
  <p v-if="route.path === '/login' && currentLocale() === 'en-US'" class="login-hint">
    {{ textsOf('page')('login.hint') }}
  </p>
</template>

<script setup lang="ts">
// The auth plugin's form has no English.
import { router } from '@koishijs/client'
import { currentLocale, textsOf } from '../shared/texts'

const route = router.currentRoute
</script>

<style scoped>
.login-hint {
  position: fixed;
  inset: auto 16px 48px;
  z-index: 200;
  max-width: 420px;
  margin: auto;
  line-height: 1.6;
  text-align: center;
  pointer-events: none;
}
</style>
