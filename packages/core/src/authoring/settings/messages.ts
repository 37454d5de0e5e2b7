import { refusalsIn } from '../../kernel/locales'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

/** Why settings were not read or changed. */
export const refusal = refusalsIn({ enUS, zhCN })
