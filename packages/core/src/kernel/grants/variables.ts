import type { Snapshot } from '../agents/snapshot'
import type { Settings, SettingsOf } from '../koishi/settings'

const FORMAT_VERSION = 1

type Owner = Pick<Snapshot, 'id' | 'stamp'>

interface StoredVariable {
  version: number
  agent: string
  name: string
  /** That of the install which it was given to. */
  stamp?: string
  value: string
}

/** All that is ever told of a variable: never its value. */
export interface VariableState {
  name: string
  /** Where the value in use comes from. A stored one wins over the process's environment. */
  source: 'stored' | 'process' | 'unset'
  /** Whether a value is stored for an earlier install under this name, and so is not in use. */
  hasEarlier: boolean
}

/** The values of `env()`. A stored one belongs to one install of one agent. */
export class Variables {
  /** Also replaced ones, which the records that the ledger has yet to write may hold. */
  private readonly seen = new Set<string>()
  private readonly values: SettingsOf<StoredVariable>

  constructor(settings: Settings) {
    this.values = settings.open('variable', 'grants', () => {
      for (const { value } of this.all()) this.seen.add(value)
    })
  }

  read(agent: Owner, name: string): string | undefined {
    const stored = this.stored(agent, name)
    if (stored && stored.stamp === agent.stamp) return stored.value
    return Object.hasOwn(process.env, name) ? process.env[name] : undefined
  }

  stateOf(agent: Owner, name: string): VariableState {
    const stored = this.stored(agent, name)
    if (stored && stored.stamp === agent.stamp) return { name, source: 'stored', hasEarlier: false }
    const source = this.read(agent, name) === undefined ? 'unset' : 'process'
    return { name, source, hasEarlier: stored !== undefined }
  }

  namesStoredFor(agent: Owner): string[] {
    return this.all().flatMap((stored) => (stored.agent === agent.id ? stored.name : []))
  }

  /** What the ledger and exports must not hold. */
  storedValues(): string[] {
    return [...this.seen]
  }

  set(agent: Owner, name: string, value: string): Promise<void> {
    const stored = { version: FORMAT_VERSION, agent: agent.id, stamp: agent.stamp, name, value }
    return this.values.set(keyOf(agent, name), stored)
  }

  /** Gives this install the value of an earlier one. False if there is none. */
  async inherit(agent: Owner, name: string): Promise<boolean> {
    const stored = this.stored(agent, name)
    if (stored) await this.set(agent, name, stored.value)
    return stored !== undefined
  }

  clear(agent: Owner, name: string): Promise<void> {
    return this.values.delete(keyOf(agent, name))
  }

  private stored(agent: Owner, name: string): StoredVariable | undefined {
    const stored = this.values.get(keyOf(agent, name))
    return stored?.version === FORMAT_VERSION ? stored : undefined
  }

  private all(): StoredVariable[] {
    const entries = this.values.entries()
    return entries.flatMap(([, stored]) => (stored.version === FORMAT_VERSION ? stored : []))
  }
}

function keyOf(agent: Owner, name: string): string {
  return JSON.stringify([agent.id, name])
}
