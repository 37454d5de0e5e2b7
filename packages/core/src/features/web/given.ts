import { domainToUnicode } from 'node:url'
import { INNER_TOOLS, MODEL_TOOLS } from '@agentdir/directory'
import { h } from 'koishi'
import { LRUCache } from 'lru-cache'
import { normalizePath, WORKSPACE_FOLDER } from '../../kernel/files/paths'
import type { CallWatcher } from '../../kernel/gate/gate'
import type { ToolOutput } from '../../kernel/gate/tool'
import type { Kernel } from '../../kernel/kernel'
import type { Turn } from '../../kernel/turn/turn'
import { linksIn, textOfMessage } from './links'

export const OPEN_LINK = 'openLink'

const LINKS_PER_MESSAGE = 50
const LINKS_PER_RESULT = 500
const LINKS_PER_INPUT = 2000
/** Of each kind of link, for the whole bot. */
const KEPT_CHARS = 2_000_000

/**
 * Those of our tools whose results come from the author or from outside. The others run the model's
 * code, or give back what it stored, so a new tool counts only once it is listed here.
 */
const SOURCES = ['searchKnowledge', 'search', 'loadSkill', 'http', 'command']
const OUR_TOOLS: readonly string[] = [...MODEL_TOOLS, ...INNER_TOOLS]

function linkCache<Value extends string | true>(): LRUCache<string, Value> {
  return new LRUCache({ maxSize: KEPT_CHARS, sizeCalculation: (_, key) => key.length })
}

/** Knows which links came from someone other than the model. It is held in memory only. */
export class GivenLinks implements CallWatcher {
  /** By place and address, the id of the message. Apart, so that a page cannot push them out. */
  private readonly byMembers = linkCache<string>()
  private readonly byTools = linkCache<true>()
  /** What the model handed to tools. By agent, since its channels share their MCP servers. */
  private readonly byModel = linkCache<true>()

  constructor(private readonly kernel: Pick<Kernel, 'host' | 'recalls'>) {}

  /** Every address that the model may open in this turn. */
  in(turn: Turn): Set<string> {
    const { agent, channel, place, options } = turn
    const prefix = `${place} `
    const isCurrent = (id: string): boolean => !this.kernel.recalls.revisions.of(channel, id)
    const said = [...this.byMembers.entries()].flatMap(([key, id]) =>
      key.startsWith(prefix) && isCurrent(id) ? key : [],
    )
    const found = [...this.byTools.keys()].filter((key) => key.startsWith(prefix))
    // A reminder's prompt is the model's own writing.
    const prompt = options.task?.origin === 'schedule' ? options.task.prompt : ''
    return new Set([
      ...[...said, ...found].map((key) => key.slice(prefix.length)),
      ...this.inHistory(turn),
      ...linksIn(`${prompt}\n${agent.instructions}`, LINKS_PER_RESULT).flat(),
    ])
  }

  overhear({ agent, channel, place, session }: Turn, id: string): void {
    if (!agent.web || !session?.event.message) return
    const { elements = [], quote } = session.event.message
    // To answer the bot is not to vouch for its links.
    const isOfMember = quote?.user && quote.user.id !== channel.selfId
    const quoted = isOfMember ? (quote.elements ?? h.parse(quote.content ?? '')) : []
    const note = (text: string, messageId = ''): void => {
      for (const address of linksIn(text, LINKS_PER_MESSAGE).flat()) {
        this.byMembers.set(`${place} ${address}`, messageId)
      }
    }
    note(textOfMessage(quoted), quote?.id)
    note(textOfMessage(elements), id)
  }

  called({ agent }: Turn, tool: string, input: unknown): void {
    if (!agent.web || tool === OPEN_LINK) return
    for (const address of linksIn(JSON.stringify(input) ?? '', LINKS_PER_INPUT).flat()) {
      this.byModel.set(`${agent.id} ${address}`, true)
    }
  }

  returned(turn: Turn, tool: string, input: unknown, { output, byMembers }: ToolOutput): void {
    if (!turn.agent.web) return
    if (byMembers) this.shown(turn, byMembers)
    if (!isSource(turn, tool, input)) return
    const asked = (JSON.stringify(input) ?? '').normalize('NFKC').toLowerCase()
    // A tool may echo its input, or build on it. So the model must not have chosen the host.
    const isEcho = (address: string): boolean => {
      const { hostname } = new URL(address)
      const isNamed = [hostname, domainToUnicode(hostname)].some((it) => it && asked.includes(it))
      return isNamed || this.byModel.has(`${turn.agent.id} ${address}`)
    }
    const links = linksIn(output, LINKS_PER_RESULT)
    this.add(
      turn,
      links.filter((readings) => !readings.some(isEcho)),
    )
  }

  /** For a text that cannot be the model's echo, such as a page or a member's message. */
  shown(turn: Turn, text: string): void {
    this.add(turn, linksIn(text, LINKS_PER_RESULT))
  }

  private add({ place }: Turn, links: string[][]): void {
    for (const address of links.flat()) this.byTools.set(`${place} ${address}`, true)
  }

  /** The host's history outlasts a restart, and only the host knows what a bundle holds. */
  private inHistory(turn: Turn): string[] {
    const { written = [], passages = [] } = this.kernel.host.talkShownIn(turn) ?? {}
    const given = written.flatMap((it) => linksIn(textOfMessage(it), LINKS_PER_MESSAGE).flat())
    const composed = new Set<string>()
    for (const { byModel, text } of passages) {
      for (const readings of linksIn(text, LINKS_PER_RESULT)) {
        if (byModel) readings.forEach((address) => composed.add(address))
        else if (!readings.some((address) => composed.has(address))) given.push(...readings)
      }
    }
    return given
  }
}

/** What is neither ours nor a script is an MCP server's tool, a bridge's, or the host's. */
function isSource({ agent }: Turn, tool: string, input: unknown): boolean {
  if (agent.scripts.some(({ name }) => name === tool)) return false
  if (tool !== 'read') return SOURCES.includes(tool) || !OUR_TOOLS.includes(tool)

  // The host's `read` goes by `uri`, whatever else it is handed.
  const { file_path, uri: path = file_path } = Object(input) as Record<string, unknown>
  if (typeof path !== 'string') return false
  if (/^asset:\/\/\w+$/.test(path)) return true
  try {
    const file = normalizePath(agent, path)
    return !file.startsWith(WORKSPACE_FOLDER) && agent.files.some((it) => it.path === file)
  } catch {
    // The host reads addresses that are no path of the agent's.
    return false
  }
}
