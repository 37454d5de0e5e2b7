<template>
  <k-layout>
    <div class="agentdir">
      <el-result
        v-if="denial"
        icon="warning"
        :title="t(`denied.${denial}.title`)"
        :sub-title="t(`denied.${denial}.text`)"
      >
        <template #extra>
          <el-button v-if="denial === 'unauthorized'" @click="router.push('/login')">
            {{ t('denied.log-in') }}
          </el-button>
          <el-button v-else @click="denial = undefined">{{ t('denied.retry') }}</el-button>
        </template>
      </el-result>
      <template v-else>
        <nav>
          <div v-if="agent" class="crumbs">
            <router-link :to="linkTo({})">{{ t('title') }}</router-link>
            <strong :title="agent">{{ agent }}</strong>
          </div>
          <router-link
            v-for="{ name } in tabs"
            :key="name"
            :to="linkTo({ view: name, agent })"
            :class="{ current: name === view }"
          >
            {{ textsOf(name)('tab') }}
          </router-link>
        </nav>
        <!-- A new element for each view, which so starts at its top. -->
        <div :key="`${view}/${agent}`" class="view">
          <component :is="componentOf(view)" v-bind="agent ? { agent } : {}" />
        </div>
      </template>
    </div>
  </k-layout>
</template>

<script setup lang="ts">
import { router } from '@koishijs/client'
import { computed } from 'vue'
import { denial } from '../shared/call'
import { useClickGuard } from '../shared/click-guard'
import { linkTo, PAGE_PATH, usePlace } from '../shared/place'
import { textsOf } from '../shared/texts'
import { componentOf, VIEWS } from './views'

const t = textsOf('page')
const place = usePlace()
// The console keeps this page alive behind others, whose buttons are not ours to guard.
useClickGuard(
  computed(() => (router.currentRoute.value.path === PAGE_PATH ? document.body : undefined)),
)

const asked = computed(() => VIEWS.find(({ name }) => name === place.value.view))
/** The agent whose own views are shown. In the other views, an agent is a filter. */
const agent = computed(() => (asked.value?.of === 'bot' ? undefined : place.value.agent))
const tabs = computed(() => VIEWS.filter(({ of }) => of === (agent.value ? 'agent' : 'bot')))
const view = computed(() => (tabs.value.find((tab) => tab === asked.value) ?? tabs.value[0]!).name)
</script>

<style scoped lang="scss">
.agentdir {
  display: flex;
  flex-direction: column;
  height: 100%;
  font-size: 14px;
}

nav {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 4px;
  padding: 0 12px;
  border-bottom: 1px solid var(--k-color-divider);
  white-space: nowrap;

  a {
    padding: 12px;
    border-bottom: 2px solid transparent;
    color: var(--k-text-normal);
  }

  a:hover,
  a.current {
    color: var(--k-color-active);
  }

  a.current {
    border-color: currentColor;
    font-weight: 600;
  }

  .crumbs {
    display: flex;
    align-items: center;
    max-width: min(100%, 360px);
  }

  strong {
    margin: 0 16px 2px -4px;
    overflow: hidden;
    text-overflow: ellipsis;
  }

  strong::before {
    content: '/';
    margin-right: 8px;
    color: var(--k-text-light);
    font-weight: normal;
  }
}

.view {
  flex: 1;
  min-height: 0;
  padding: 20px max(20px, calc(50% - 620px));
  overflow: auto;
}

@media (max-width: 768px) {
  nav {
    gap: 0;
    padding: 0 4px;
  }

  nav a {
    padding: 9px 6px;
  }

  nav .crumbs {
    width: 100%;
    max-width: none;
  }

  .view {
    padding: 10px;
  }
}
</style>
