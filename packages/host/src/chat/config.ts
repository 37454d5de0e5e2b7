import { Schema } from 'koishi'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

/** The settings for what comes from chat platforms and goes to them. */
export interface ChatConfig {
  contextMessages: number
  maxAttachments: number
  /** In MiB. */
  maxDownloadSize: number
  /** In seconds. */
  downloadTimeout: number
  /** In MiB. */
  diskQuota: number
  privateHosts: string[]
  mentionEveryone: boolean
  imageSources: string[]
  typing: boolean
  /** In seconds. */
  pause: number
  maxLength: { onebot: number; qq: number; discord: number }
  qq: { replies: number; groupMinutes: number; directMinutes: number }
}

/** Leaves room for a code fence to be closed and opened again. */
const MIN_LENGTH = 100

export const ChatConfig: Schema<Partial<ChatConfig>, ChatConfig> = Schema.object({
  contextMessages: Schema.natural().default(20),
  maxAttachments: Schema.natural().default(4),
  maxDownloadSize: Schema.number().min(0).max(5).default(5),
  downloadTimeout: Schema.number().min(0.1).max(600).default(10),
  diskQuota: Schema.number().min(5).default(500),
  privateHosts: Schema.array(String).role('table'),
  mentionEveryone: Schema.boolean().default(false),
  imageSources: Schema.array(Schema.string().pattern(/^(?:https?|file):\/\/.+/)).role('table'),
  typing: Schema.boolean().default(true),
  pause: Schema.number().min(0).max(10).default(0),
  maxLength: Schema.object({
    onebot: Schema.natural().min(MIN_LENGTH).default(1500),
    qq: Schema.natural().min(MIN_LENGTH).default(2000),
    discord: Schema.natural().min(MIN_LENGTH).max(2000).default(2000),
  }),
  qq: Schema.object({
    replies: Schema.natural().min(1).default(5),
    groupMinutes: Schema.number().min(0).default(5),
    directMinutes: Schema.number().min(0).default(60),
  }),
}).i18n({ 'en-US': enUS._config, 'zh-CN': zhCN._config })
