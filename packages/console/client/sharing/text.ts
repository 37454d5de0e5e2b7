import { defineTexts } from '../shared/texts'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

export const useText = defineTexts({ 'en-US': enUS, 'zh-CN': zhCN })
