import type { Options } from './service'
import { anthropic, anthropicRelay } from './services/anthropic'
import { compatible } from './services/compatible'
import { dashscope } from './services/dashscope'
import { deepseek } from './services/deepseek'
import { gemini } from './services/gemini'
import { geminiCompatible } from './services/gemini-compatible'
import { kimi } from './services/kimi'
import { ollama } from './services/ollama'
import { openai } from './services/openai'
import { openaiChat } from './services/openai-chat'
import { relay } from './services/relay'
import { zhipu } from './services/zhipu'
import { startStandIn } from './stand-in'

export * from './service'
export type { StandIn, Step } from './stand-in'

export const SERVICES = {
  anthropic,
  'anthropic-relay': anthropicRelay,
  compatible,
  dashscope,
  deepseek,
  gemini,
  'gemini-compatible': geminiCompatible,
  kimi,
  ollama,
  openai,
  'openai-chat': openaiChat,
  relay,
  zhipu,
}

export type ServiceName = keyof typeof SERVICES

/** Starts the stand-in for one model service. It refuses what that service is known to refuse. */
export function startProvider(name: ServiceName, options?: Partial<Options> & { id?: string }) {
  return startStandIn(options?.id ?? name, SERVICES[name], options)
}
