import { Schema } from 'koishi'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

export interface Config {
  allowWithoutLogin: boolean
  /** The folder of the example agents. `agentdir start` fills in its own. */
  examples?: string
}

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  allowWithoutLogin: Schema.boolean().default(false),
  examples: Schema.string(),
}).i18n({ 'en-US': enUS._config, 'zh-CN': zhCN._config })
