import type {
  AgentRuntime,
  ChannelScope,
  LanguageModel,
  Price,
  ResolvedChatModel,
  YesImBot,
} from '@agentdir/host-api'
import type { Question } from '../kernel/turn/host'
import { usageOf } from './output'

/** Gives a runtime its agent's model, and the host's own back when the agent has none. */
export class ModelSwitch {
  /** The reference that is in use; absent for the host's own model. */
  private applied?: string
  private hostsOwn?: LanguageModel

  constructor(
    private readonly models: YesImBot['model'],
    private readonly scope: ChannelScope,
  ) {}

  choose(runtime: AgentRuntime | undefined, reference: string | undefined): void {
    if (!runtime?.setModel || reference === this.applied) return
    this.hostsOwn ??= runtime.getModel?.()
    const found = reference ? findModel(this.models, reference, this.scope) : undefined
    const model = found ?? this.hostsOwn
    if (model && (found || this.applied)) runtime.setModel(model)
    this.applied = found && reference
  }
}

/** Of the models that may work for an agent, its own first. Nothing if the host has no prices. */
export function pricesFor(
  service: YesImBot | undefined,
  { model }: { model?: string },
): (Price | undefined)[] | undefined {
  return service?.model.getPrices?.(model ? findModel(service.model, model) : undefined)
}

/** Hosts know `provider:model` and aliases; A3S folders write `provider/model`. */
function resolve(
  models: YesImBot['model'],
  reference: string,
  scope?: ChannelScope,
): ResolvedChatModel | undefined {
  function lookUp(name: string): ResolvedChatModel | undefined {
    try {
      return models.resolveChatModel(name, scope)
    } catch {
      // A throw is the host's way to say no. The operator hears of it as the limit `unknown-model`.
      return undefined
    }
  }
  return lookUp(reference) ?? lookUp(reference.replace('/', ':'))
}

export function findModel(
  models: YesImBot['model'],
  reference: string,
  scope?: ChannelScope,
): LanguageModel | undefined {
  return resolve(models, reference, scope)?.model
}

export function fullNameOf(service: YesImBot | undefined, reference: string): string | undefined {
  return service && resolve(service.model, reference)?.fullId
}

/** False only where the host says so, of the agent's own model or else of its default. */
export function takesTools(models: YesImBot['model'], reference?: string): boolean {
  const names = [reference, models.getDefaultChatModelId()]
  const found = names.map((name) => (name ? resolve(models, name) : undefined)).find(Boolean)
  return found?.takesTools !== false
}

export async function ask(
  service: YesImBot | undefined,
  { model, onSpend, limit, ...question }: Question,
): Promise<string> {
  if (!service?.model.ask) throw new Error(`host limit ${limit ?? 'no-judge'}`)
  const reference = model ?? service.model.getDefaultChatModelId()
  const found = reference && resolve(service.model, reference)
  if (!found) throw new Error('host limit unknown-judge')
  return service.model.ask(found.fullId, {
    ...question,
    onSpend: (usage) => onSpend(usageOf(usage)),
  })
}
