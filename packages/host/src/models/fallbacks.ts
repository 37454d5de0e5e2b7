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
    const { fallback, logger } = this.models
    if (!fallback || fallback === request.model) return send(request)
    if (!this.failed.has(request.model)) {
      try {
        return await send(request)
      } catch (error) {
        if (!(error instanceof ModelError)) throw error
        logger.warn('%s; fallbackModel takes over', error.message)
        this.failed.add(request.model)
      }
    }
    return send({ ...request, model: fallback })
  }
}
