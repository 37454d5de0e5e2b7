import { CHAT_MODEL, type HostOptions, MODEL_IDS, PROVIDER } from '../host'
import type { Connect } from '../provider'

/** The service's `model`. Only models that the provider lists can be resolved. */
export function createModels(connect: Connect, { imageInput, aliases = {} }: HostOptions) {
  function resolve(reference: string) {
    const fullId = Object.hasOwn(aliases, reference) ? aliases[reference]! : reference
    const modelId = MODEL_IDS.find((id) => fullId === `${PROVIDER}:${id}`)
    if (!modelId) throw new Error(`no provider lists the model "${fullId}"`)
    const seesImages = imageInput && fullId === CHAT_MODEL
    const entry = { id: modelId, modalities: seesImages ? { input: ['text', 'image'] } : undefined }
    return { fullId, providerId: PROVIDER, modelId, entry, model: connect(modelId) }
  }

  return {
    resolve,
    /** Like YesImBot's, it needs its `this`. */
    resolveChatModel(reference: string) {
      return this.resolve(reference)
    },
    /** This is an optional line of models.json, not the model that the host chats with. */
    getDefaultChatModelId: () => undefined,
    listChatModels: () =>
      MODEL_IDS.map((id) => resolve(`${PROVIDER}:${id}`)).map(({ fullId, entry }) => ({
        fullId,
        config: entry,
      })),
  }
}
