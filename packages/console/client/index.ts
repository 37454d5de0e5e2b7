import { type Context, icons } from '@koishijs/client'
import { warnOfDrafts } from './files/drafts'
import Icon from './icon.vue'
import { leadToLogin, returnAfterLogin } from './login'
import Page from './page.vue'
import { currentLocale } from './shared/locale'
import { PAGE_PATH } from './shared/place'
import './shared/style.scss'

icons.register('activity:agentdir', Icon)

export default function apply(ctx: Context): void {
  ctx.page({
    path: PAGE_PATH,
    name: () => (currentLocale() === 'en-US' ? 'Agents' : '智能体'),
    icon: 'activity:agentdir',
    order: 900,
    authority: 4,
    component: Page,
  })
  leadToLogin(ctx)
  returnAfterLogin(ctx)
  ctx.addEventListener('beforeunload', warnOfDrafts)
}
