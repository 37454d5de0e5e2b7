import { type Context, icons, useConfig } from '@koishijs/client'
import { warnOfDrafts } from './files/drafts'
import Icon from './icon.vue'
import Page from './page.vue'
import { leadToLogin, returnAfterLogin } from './shared/login'
import './shared/style.scss'

icons.register('activity:agentdir', Icon)

export default function apply(ctx: Context): void {
  const config = useConfig()
  ctx.page({
    path: '/agentdir',
    name: () => (config.value.locale === 'en-US' ? 'Agents' : '智能体'),
    icon: 'activity:agentdir',
    order: 900,
    authority: 4,
    component: Page,
  })
  leadToLogin(ctx)
  returnAfterLogin(ctx)
  ctx.addEventListener('beforeunload', warnOfDrafts)
}
