import type { Folder } from '../folder/scan'
import type { Declarations, Kind } from './declarations'

/** One kind of block in agent.acl. `Fields` is what it adds to the Agent. */
export interface Block<Fields extends object = object> extends Kind {
  /** The tools that it brings for the model itself to call. */
  readonly modelTools?: readonly string[]
  /** The tools that it brings for scripts and eval code. */
  readonly innerTools?: readonly string[]
  /** The messages of its own problems, by code. */
  readonly texts?: Readonly<Record<'enUS' | 'zhCN', Readonly<Record<string, string>>>>
  /** Runs also when the agent has no such block. `previous` is from before a reload. */
  read(
    blocks: Declarations,
    surroundings: Surroundings,
    previous?: Fields,
  ): Fields | Promise<Fields>
  /** What this agent's code can call because of the block. By default, all its inner tools. */
  offers?(fields: Fields, blocks: Declarations): readonly string[]
}

/** What a block may need to know of the rest of the agent. */
export interface Surroundings {
  readonly folder: Folder
  readonly scriptNames: readonly string[]
  /** The agent's zone. */
  readonly timezone: string
  /** Runs a check once all blocks are read, since any of them may bring tools. */
  withTools(this: void, check: (tools: Tools) => void): void
}

export interface Tools {
  /** What this agent's code can call: inner tools, bridges, scripts and MCP servers. */
  readonly offered: readonly string[]
  /** These two are of all blocks, whether or not the agent has them. */
  readonly inner: readonly string[]
  readonly model: readonly string[]
  readonly scripts: readonly NamedScript[]
}

export interface NamedScript {
  readonly name: string
  readonly command?: string
}

export function toolsOf(table: readonly Block[]): Pick<Tools, 'inner' | 'model'> {
  return {
    inner: Object.freeze(table.flatMap((block) => block.innerTools ?? [])),
    model: Object.freeze(table.flatMap((block) => block.modelTools ?? [])),
  }
}
