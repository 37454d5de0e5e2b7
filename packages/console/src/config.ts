import { Schema } from 'koishi'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

export interface Config {
  allowWithoutLogin: boolean
}

export const Config: Schema<Partial<Config>, Config> = Schema.object({
  allowWithoutLogin: Schema.boolean().default(false),
}).i18n({ 'en-US': enUS._config, 'zh-CN': zhCN._config })
