import { chatCompletions, error } from '../protocols/chat-completions'
import type { Service } from '../service'

/**
 * Zhipu's GLM. Codes and words are from docs.bigmodel.cn/cn/api/api-code, and statuses from
 * docs.z.ai/api-reference/api-code. It may also end an answer of status 200 with the finish reason
 * `sensitive` or `network_error` (promptfoo/promptfoo#9905), which a test scripts as `finish`.
 */
export const zhipu: Service = {
  protocol: chatCompletions({ thinking: 'reasoning_content' }),
  type: 'openai-compatible',
  basePath: '/api/paas/v4',
  models: ['glm-5', 'glm-5-turbo'],
  errors: {
    key: () => error(401, '身份验证失败', { code: '1000' }),
    model: () => error(400, '模型不存在，请检查模型代码', { code: '1211' }),
    rateLimit: () =>
      error(429, '您当前使用该 API 的并发数过高，请降低并发，或联系客服增加限额', { code: '1302' }),
    // 7836246/cursor2api#30
    balance: () =>
      error(429, 'Insufficient balance or no resource package. Please recharge.', { code: '1113' }),
    // NousResearch/hermes-agent#1877
    overflow: () => error(400, 'Prompt exceeds max length', { code: '1261' }),
    // langchain4j/langchain4j#1079
    moderated: () =>
      error(
        400,
        '系统检测到输入或生成内容可能包含不安全或敏感内容，请您避免输入易产生敏感内容的提示语，感谢您的配合。',
        { code: '1301' },
      ),
  },
  rules: [],
}
