import type { Question } from '@agentdir/host-api'
import { sizeOf, tokensIn } from '../messages/tokens'
import { textIn, withEstimates } from './answer'
import { callModel } from './call'
import type { Models } from './catalog'
import type { ModelRequest } from './stream'

/** Asks one model on a plugin's behalf. A fallback could cost far more than the plugin meant to pay. */
export async function askModel(
  models: Models,
  reference: string,
  { system, prompt, signal, onSpend }: Question,
): Promise<string> {
  const request: ModelRequest = {
    model: models.resolveTyped(reference, 'model').model,
    system,
    tools: [],
    messages: [{ role: 'user', content: prompt }],
    onWaste: onSpend,
  }
  const { content, usage } = await callModel(models, request, signal)
  onSpend(withEstimates(usage, { input: sizeOf(request), output: tokensIn(content) }))
  return textIn(content)
}
