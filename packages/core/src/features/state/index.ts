import type { Context } from 'koishi'
import { objectSchema } from '../../kernel/gate/tool'
import type { InnerTool, ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { storageKey } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import { ToolError } from '../../kernel/util/tool-errors'
import { MAX_KEY_CHARS, type Space, type StateKey, StateStore, type Stored } from './store'

export { stateApi, type StateApi, type StateEntry, type StateQuery } from './api'
export type { Space, StateKey, StateStore }

interface StateInput {
  op: 'get' | 'set' | 'delete' | 'list' | 'increment' | 'swap'
  scope: 'channel' | 'member' | 'agent'
  key?: string
  value?: unknown
  prefix?: string
  by?: number
  revision?: string | null
}

const state: InnerTool<StateInput, StateStore> = {
  name: 'state',
  helper: 'state.get(key), state.set(key, value), state.update(key, fn)',
  schema: objectSchema(
    {
      op: { enum: ['get', 'set', 'delete', 'list', 'increment', 'swap'] },
      scope: { enum: ['channel', 'member', 'agent'], default: 'channel' },
      key: { type: 'string', minLength: 1, maxLength: MAX_KEY_CHARS },
      value: {},
      prefix: { type: 'string', description: 'for list' },
      by: { type: 'number', description: 'for increment' },
      revision: { type: ['string', 'null'], description: 'for swap: the one that get gave' },
    },
    ['op'],
  ),

  async run(input, { turn }, store) {
    const space = spaceOf(turn, input.scope)
    if (input.op === 'list') {
      const values = await store.list(space, input.prefix ?? '')
      return { output: JSON.stringify(values), metadata: { values } }
    }

    const { key } = input
    if (key === undefined) throw new ToolError(`"${input.op}" needs a key`)
    const stored =
      input.op === 'get'
        ? await store.get(space, key)
        : await store.change(space, key, (current) => nextValue(input, current))
    return { output: JSON.stringify(stored.value ?? null), metadata: { ...stored } }
  },
}

export const tools: ToolSet<StateStore> = { inner: [state] }

/** Lets scripts remember things. */
export function apply(ctx: Context, kernel: Pick<Kernel, 'tools'>): StateStore {
  const store = new StateStore(ctx)
  kernel.tools.add(ctx, tools, store)
  return store
}

function spaceOf(turn: Turn, scope: StateInput['scope']): Space {
  const agent = turn.agent.id
  if (scope === 'agent') {
    const place = turn.options.scratch ? storageKey(agent, 'scratch') : storageKey(agent)
    return { agent, place, member: '' }
  }
  if (scope === 'channel') return { agent, place: turn.place, member: '' }
  if (!turn.caller) throw new ToolError('no member started this run; use the scope "channel"')
  return { agent, place: turn.place, member: turn.caller.id }
}

function nextValue(input: StateInput, current: Stored): { value: unknown } | undefined {
  const { op, key, value } = input
  if (op === 'delete') return { value: undefined }
  if (op === 'increment') {
    const number = current.value ?? 0
    if (typeof number !== 'number') throw new ToolError(`"${key}" does not hold a number`)
    return { value: number + (input.by ?? 1) }
  }

  // An update function that forgot to return must not wipe the key.
  if (value === undefined) throw new ToolError(`there is no value to store under "${key}"`)
  if (op === 'set') return { value }
  if (input.revision === undefined) throw new ToolError('"swap" needs the revision that "get" gave')
  return input.revision === current.revision ? { value } : undefined
}
