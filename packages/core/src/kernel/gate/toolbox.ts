import { document, readDocument } from '../../features/documents/tool'
import { edit, write } from '../../features/files/change-tools'
import { grep } from '../../features/files/grep'
import { glob, ls } from '../../features/files/list-tools'
import { oneAtATime } from '../../features/files/one-at-a-time'
import { read } from '../../features/files/read'
import { Refusal, type Tool } from './tool'
import { splitGateName } from '../../features/mcp/names'
import { mcpTool } from '../../features/mcp/tool'
import { search } from '../../features/knowledge'
import { command } from '../../features/command/tool'
import { http } from '../../features/http/tool'
import { state } from '../../features/state/tool'
import type { Turn } from '../turn/turn'
import { scriptTool } from '../scripts/script'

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
