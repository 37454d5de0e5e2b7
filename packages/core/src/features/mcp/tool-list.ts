import { matchesTool, type McpServer } from '@agentdir/directory'
import { head, type Secrets } from '@agentdir/kit'
import type { Tool as ListedTool } from '@modelcontextprotocol/client'
import type { SchemaObject } from 'ajv'
import { isPortable, portableName, portableSchema } from '../../kernel/gate/portable'
import type { OfferedTool } from '../../kernel/gate/toolbox'
import { gateName } from './names'
import { redactAll } from './result'

/** Providers refuse a request with a longer description, or with too many tools. */
const MAX_DESCRIPTION_CHARS = 1024
const MAX_DIRECT_TOOLS = 40

/** One of a server's tools, cleared of secrets. */
export interface RemoteTool {
  name: string
  description: string
  inputSchema: SchemaObject
  outputSchema?: SchemaObject
}

/** An entry of `direct` that comes to nothing. `key` names the operator's warning. */
interface Flaw {
  key: 'no-such-tool' | 'not-portable' | 'too-many'
  tool: string
}

/** What a server offered when it was last asked. */
export class ToolList {
  readonly tools: RemoteTool[]
  readonly direct: OfferedTool[] = []
  private readonly flaws: Flaw[] = []

  constructor(server: McpServer, listed: ListedTool[], secrets: Secrets) {
    // A name that is listed twice would make providers refuse every request.
    const unique = new Map(listed.map((tool) => [tool.name, tool]))
    this.tools = [...unique.values()].map(({ name, description, inputSchema, outputSchema }) => ({
      name,
      ...redactAll({ description: description ?? '', inputSchema, outputSchema }, secrets),
    }))

    for (const tool of this.tools) if (isDirect(server, tool.name)) this.offer(server.name, tool)
    for (const pattern of server.direct ?? []) {
      const isUsed = this.names.some((name) => isDirect({ ...server, direct: [pattern] }, name))
      if (!isUsed) this.flaws.push({ key: 'no-such-tool', tool: pattern })
    }
  }

  get names(): string[] {
    return this.tools.map(({ name }) => name)
  }

  find(name: string): RemoteTool | undefined {
    return this.tools.find((tool) => tool.name === name)
  }

  flawsSince(earlier: ToolList | undefined): Flaw[] {
    return this.flaws.filter((flaw) => !earlier?.flaws.some(({ tool }) => tool === flaw.tool))
  }

  private offer(server: string, { name: tool, description, inputSchema }: RemoteTool): void {
    const schema = portableSchema(inputSchema)
    if (!isPortable(schema)) this.flaws.push({ key: 'not-portable', tool })
    else if (this.direct.length >= MAX_DIRECT_TOOLS) this.flaws.push({ key: 'too-many', tool })
    else {
      const name = gateName(server, tool)
      const text = head(description.trim() || tool, MAX_DESCRIPTION_CHARS)
      this.direct.push({ name: portableName(name), gateName: name, description: text, schema })
    }
  }
}

export function isDirect({ name, direct = [] }: McpServer, tool: string): boolean {
  return direct.some((pattern) => matchesTool(gateName(name, pattern), gateName(name, tool)))
}
