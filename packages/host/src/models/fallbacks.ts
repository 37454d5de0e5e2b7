import type { ModelAnswer } from './answer'
import type { Models } from './catalog'
import { ModelError } from './failure'
import type { ChatModel } from './providers'
import type { ModelRequest } from './stream'

/** Hands the requests of one turn from model to model, until one answers. */
export class Fallbacks {
  /** Not waited for again, as long as another model can stand in. */
  private readonly failed = new Set<ChatModel>()

  constructor(private readonly models: Models) {}

  async ask(
    request: ModelRequest,
    send: (request: ModelRequest) => Promise<ModelAnswer>,
  ): Promise<ModelAnswer> {
    const { health } = this.models.profileOf(request.model)
    const candidates = this.candidatesFor(request.model)
    const errors: ModelError[] = []
    for (const [index, model] of candidates.entries()) {
      try {
        const answer = await send({ ...request, model })
        health.stoodInFor()
        return answer
      } catch (error) {
        if (!(error instanceof ModelError)) throw error
        errors.push(error)
        this.failed.add(model)
        const next = candidates[index + 1]
        if (next) this.models.logger.warn('%s; "%s" takes over', error.message, next.modelId)
      }
    }
    health.leftUnanswered(errors)
    throw errors.at(-1) as ModelError
  }

  /** Those that rest or have failed are left out, unless no other is there. */
  private candidatesFor(wanted: ChatModel): ChatModel[] {
    const all = [...new Set([wanted, ...this.models.fallbacks])]
    const awake = all.filter((model) => !this.models.profileOf(model).health.keys.restUntil)
    const fresh = awake.filter((model) => !this.failed.has(model))
    return [fresh, awake].find((some) => some.length > 0) ?? all
  }
}
