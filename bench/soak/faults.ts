import { writeFiles } from '../../tests/support/files'
import { until } from '../../tests/support/wait'
import type { Accounts } from './accounts'
import { BROKEN_EDITS } from './agents'
import type { Bot } from './bot'
import type { Findings } from './findings'
import type { News } from './news'
import {
  agentName,
  AGENTS,
  below,
  channelId,
  HERALDS,
  isDirect,
  PATIENCE_MS,
  pickChannel,
  type Random,
} from './plan'
import { children } from './resources'
import type { Expectations } from './expectations'

/** What operators, authors and bad luck do to a running bot. */
export class Faults {
  private readonly broken = new Set<number>()
  private readonly versions = Array<number>(AGENTS).fill(0)

  constructor(
    private readonly bot: Bot,
    private readonly news: News,
    private readonly accounts: Accounts,
    private readonly expectations: Expectations,
    private readonly findings: Findings,
    private readonly random: Random,
  ) {}

  edit(agent = below(AGENTS, this.random)) {
    this.bot.writeAgent(agent, ++this.versions[agent])
    this.broken.delete(agent)
    this.findings.count('faults: edits')
  }

  /** A turn keeps the version that it began with, so this is for when no turn runs. */
  async awaitEdits() {
    for (const [agent, version] of this.versions.entries()) {
      if (this.broken.has(agent)) continue
      const name = agentName(agent)
      const entry = () => this.bot.app.agentdir.list().find((it) => it.name === name)
      const isLoaded = () => entry()?.snapshot?.instructions.includes(`{v${version}}`)
      await until(isLoaded, `version ${version} of ${name}`, PATIENCE_MS)
      this.expectations.noteVersion(agent, version)
    }
  }

  breakFile() {
    const agent = below(AGENTS, this.random)
    writeFiles(this.bot.folderOf(agent), BROKEN_EDITS[below(BROKEN_EDITS.length, this.random)])
    this.broken.add(agent)
    this.findings.count('faults: broken edits')
  }

  /** Of the channel whose message came last, if `underFoot`, since that is where it can go wrong. */
  async rebind({ underFoot = false } = {}) {
    const anyChannel = pickChannel(this.random)
    const channel = (underFoot ? [...this.accounts.open].at(-1)?.channel : undefined) ?? anyChannel
    const agent = below(AGENTS, this.random)
    const direct = isDirect(channel)
    const where = direct ? { userId: `member${channel}` } : { guildId: channelId(channel) }
    const place = {
      platform: 'test',
      selfId: 'bot',
      channelId: channelId(channel),
      direct,
      ...where,
    }
    this.findings.count('faults: rebinds')
    await this.accounts.rebind(channel, agent, () =>
      this.bot.app.agentdir.bindings.bind(place, agentName(agent)),
    )
  }

  /** Not a fault, but it takes its turn among them, so that it is known who is bound where. */
  async announce(id: number, source: 'feed' | 'webhook') {
    const { news, bot, accounts } = this
    const agent = HERALDS[below(HERALDS.length, this.random)]
    const text = `{p${id}}{a${agent}}`
    accounts.posts.expectBroadcast(id, source, agent)
    if (source === 'feed') return news.publish(agent, text)
    const answer = await news.callWebhook(bot.origin, agent, text)
    if (!answer.startsWith('202')) this.findings.violate('a webhook was refused', answer)
  }

  /** Prefers a server that is being used. */
  killServer() {
    const agentOf = ({ spawnargs }: { spawnargs: string[] }) => Number(spawnargs.at(-1))
    const servers = [...children].filter(({ spawnargs }) => /mcp-server/.test(spawnargs.join()))
    const calls = [...this.accounts.open].filter(({ kind }) => kind === 'mcp')
    const anyServer = servers[below(servers.length, this.random)]
    const server =
      servers.find((it) => calls.some(({ agent }) => agent === agentOf(it))) ?? anyServer
    if (!server) return
    this.expectations.noteKill(agentOf(server))
    server.kill('SIGKILL')
    this.findings.count('faults: killed MCP servers')
  }

  /** As the console does when a plugin's settings are saved. Messages keep coming meanwhile. */
  async reload(plugin: 'core' | 'host') {
    // A new core has no last good version, and an agent that does not load is meant to be silent.
    if (plugin === 'core') for (const agent of this.broken) this.edit(agent)
    const { app, forks } = this.bot
    this.accounts.noteReload(plugin)
    forks[plugin].update(forks[plugin].config, true)
    this.findings.count(`faults: reloads of ${plugin}`)
    await until(
      () => app.get('agentdir') && app.get('yesimbot'),
      `${plugin} to come back`,
      PATIENCE_MS,
    )
  }
}
