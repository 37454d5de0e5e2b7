import { type Context, icons } from '@koishijs/client'
import FormProblems from './agents/form-problems.vue'
import { warnOfDrafts } from './files/drafts'
import Icon from './icon.vue'
import { followBrowserLanguage } from './language'
import { explainRefusedLogins, leadToLogin, returnAfterLogin } from './login'
import LoginHint from './page/login-hint.vue'
import Page from './page/page.vue'
import { wakeSandbox } from './sandbox'
import { warnOfUnsavedSettings } from './settings/drafts'
import { PAGE_PATH } from './shared/place'
import { textsOf } from './shared/texts'
import './shared/style.scss'

icons.register('activity:agentdir', Icon)

export default function apply(ctx: Context): void {
  followBrowserLanguage()
  ctx.page({
    path: PAGE_PATH,
    name: () => textsOf('page')('title'),
    icon: 'activity:agentdir',
    order: 900,
    authority: 4,
    component: Page,
  })
  ctx.slot({ type: 'plugin-details', component: FormProblems, order: 900 })
  ctx.slot({ type: 'global', component: LoginHint, order: 900 })
  explainRefusedLogins()
  leadToLogin(ctx)
  returnAfterLogin(ctx)
  wakeSandbox(ctx)
  ctx.addEventListener('beforeunload', warnOfDrafts)
  ctx.addEventListener('beforeunload', warnOfUnsavedSettings)
}
