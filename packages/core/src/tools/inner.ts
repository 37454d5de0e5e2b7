import { document, readDocument } from '../documents/tool'
import { edit, write } from '../files/change-tools'
import { grep } from '../files/grep'
import { glob, ls } from '../files/list-tools'
import { oneAtATime } from '../files/one-at-a-time'
import { read } from '../files/read'
import { Refusal, type Tool } from '../gate/tool'
import { splitGateName } from '../mcp/names'
import { mcpTool } from '../mcp/tool'
import { search } from '../knowledge'
import { command } from '../outside/command'
import { http } from '../outside/http'
import { state } from '../state/tool'
import type { Turn } from '../turn'
import { scriptTool } from './script'

const FILE_TOOLS = [read, grep, glob, ls, write, edit].map(oneAtATime)
const FIXED_TOOLS: Tool[] = [...FILE_TOOLS, search, state, document, readDocument, http, command]

/** The tools that sandboxed code can name. None of them is registered with the host. */
export function findInnerTool({ agent, services }: Turn, name: string): Tool {
  const remote = splitGateName(name)
  if (remote) return mcpTool(remote.server, remote.tool)

  const script = agent.scripts.find((candidate) => candidate.name === name)
  const tool =
    FIXED_TOOLS.find((candidate) => candidate.name === name) ??
    (script ? scriptTool(script) : services.bridges.find(name))
  if (tool) return tool
  throw new Refusal(`there is no tool "${name}" now. Do not retry it.`)
}
