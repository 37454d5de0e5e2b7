import type { YesImBot } from '@agentdir/host-api'
import { messageOf } from '@agentdir/kit'
import type { Price } from '../kernel/budget/money'
import type { Drawing, Host } from '../kernel/turn/host'
import { usageOf } from './output'

/** Nothing if the host has no image model that it can use. */
export function findImageModel(service: YesImBot): { price?: Price } | undefined {
  try {
    return service.model.getImageModel?.()
  } catch {
    // The operator hears of it as the limit `no-image-model`, and of the cause at the first picture.
    return undefined
  }
}

export async function draw(
  service: YesImBot | undefined,
  { onSpend, ...drawing }: Drawing,
): ReturnType<Host['draw']> {
  try {
    const model = service?.model.getImageModel?.()
    if (!model) return { failure: 'no-model', reason: 'host limit no-image-model' }
    return await model.draw({
      ...drawing,
      onSpend: (usage) => onSpend({ ...usageOf(usage), pictures: usage.pictures }),
    })
  } catch (error) {
    drawing.signal.throwIfAborted()
    return { failure: 'no-model', reason: messageOf(error) }
  }
}
