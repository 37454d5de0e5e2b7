/** A model service that the page offers by name. */
export interface Preset {
  /** As in the host's `providers`. */
  type: string
  baseURL: string
  /** Where its keys are made. */
  keys?: string
}

const COMPATIBLE = 'openai-compatible'

/** Each name is also the id of the provider that is saved. */
export const PRESETS = {
  deepseek: {
    type: 'deepseek',
    baseURL: 'https://api.deepseek.com',
    keys: 'https://platform.deepseek.com/api_keys',
  },
  qwen: {
    type: COMPATIBLE,
    baseURL: 'https://dashscope.aliyuncs.com/compatible-mode/v1',
    keys: 'https://bailian.console.aliyun.com',
  },
  kimi: {
    type: COMPATIBLE,
    baseURL: 'https://api.moonshot.cn/v1',
    keys: 'https://platform.moonshot.cn/console/api-keys',
  },
  zhipu: {
    type: COMPATIBLE,
    baseURL: 'https://open.bigmodel.cn/api/paas/v4',
    keys: 'https://open.bigmodel.cn/usercenter/apikeys',
  },
  siliconflow: {
    type: COMPATIBLE,
    baseURL: 'https://api.siliconflow.cn/v1',
    keys: 'https://cloud.siliconflow.cn/account/ak',
  },
  openai: {
    type: 'openai',
    baseURL: 'https://api.openai.com/v1',
    keys: 'https://platform.openai.com/api-keys',
  },
  anthropic: {
    type: 'anthropic',
    baseURL: 'https://api.anthropic.com/v1',
    keys: 'https://console.anthropic.com/settings/keys',
  },
  gemini: {
    type: 'google',
    baseURL: 'https://generativelanguage.googleapis.com/v1beta',
    keys: 'https://aistudio.google.com/apikey',
  },
  ollama: { type: COMPATIBLE, baseURL: 'http://127.0.0.1:11434/v1' },
  other: { type: COMPATIBLE, baseURL: '' },
} satisfies Record<string, Preset>

export type PresetName = keyof typeof PRESETS

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[]
