import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { defineTexts } from './texts'

export const useText = defineTexts({ 'en-US': enUS, 'zh-CN': zhCN })
