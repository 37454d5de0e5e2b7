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
          <template v-if="agent">
            <router-link :to="linkTo({})">{{ t('views.agents') }}</router-link>
            <strong>{{ agent }}</strong>
          </template>
          <router-link
            v-for="name in tabs"
            :key="name"
            :to="linkTo({ view: name, agent })"
            :class="{ current: name === view }"
          >
            {{ t(`views.${name}`) }}
          </router-link>
        </nav>
        <div class="view">
          <component :is="AGENT_VIEWS[view]" v-if="agent" :key="agent" :agent="agent" />
          <component :is="BOT_VIEWS[view]" v-else />
        </div>
      </template>
    </div>
  </k-layout>
</template>

<script setup lang="ts">
import { router } from '@koishijs/client'
import { type Component, computed } from 'vue'
import Access from './access/view.vue'
import Summary from './agents/summary.vue'
import Agents from './agents/view.vue'
import Channels from './channels/view.vue'
import Files from './files/view.vue'
import Ledger from './ledger/view.vue'
import { denial } from './shared/call'
import { linkTo, usePlace } from './shared/place'
import Tasks from './tasks/view.vue'
import { useText } from './text'
import Try from './try/view.vue'

const BOT_VIEWS: Record<string, Component> = {
  agents: Agents,
  channels: Channels,
  tasks: Tasks,
  ledger: Ledger,
}
const AGENT_VIEWS: Record<string, Component> = {
  summary: Summary,
  files: Files,
  access: Access,
  try: Try,
}

const t = useText()
const place = usePlace()

/** The agent whose own views are shown. In the other views, an agent is a filter. */
const agent = computed(() => (place.value.view! in BOT_VIEWS ? undefined : place.value.agent))
const tabs = computed(() => Object.keys(agent.value ? AGENT_VIEWS : BOT_VIEWS))
const view = computed(() => tabs.value.find((name) => name === place.value.view) ?? tabs.value[0]!)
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
  align-items: center;
  gap: 4px;
  padding: 0 12px;
  overflow-x: auto;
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

  strong {
    margin: 0 16px 2px -8px;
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
    padding: 0;
  }

  nav a {
    padding: 12px 9px;
  }

  nav strong {
    margin: 0 6px 2px -3px;
  }

  .view {
    padding: 10px;
  }
}
</style>
