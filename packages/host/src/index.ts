import type { Context } from 'koishi'
import { installPlatforms } from './chat/platforms'
import type { Config } from './config'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { provideService } from './service'
import { whileYesImBotIsAbsent } from './standby'

export { Config, type ProviderConfig } from './config'

export const name = 'agentdir-host'
export const inject = ['database']

/** Provides the service `yesimbot`, unless YesImBot itself is there to do so. */
export function apply(ctx: Context, config: Config): void {
  ctx.i18n.define('en-US', enUS)
  ctx.i18n.define('zh-CN', zhCN)
  whileYesImBotIsAbsent(ctx, (serving) => {
    installPlatforms(serving)
    provideService(serving, config)
  })
}
