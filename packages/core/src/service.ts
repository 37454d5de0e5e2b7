import { join, resolve } from 'node:path'
import { formatDiagnostic } from '@agentdir/directory'
import { downloadAttachment, MIB } from '@agentdir/kit'
import { type Context, type Element, Service, type Session } from 'koishi'
import type { AgentEntry } from './kernel/agents/registry'
import { BindingsApi } from './kernel/api/bindings'
import { DocumentsApi } from './features/documents/api'
import { FilesApi } from './authoring/editing/api'
import { GrantsApi } from './kernel/api/grants'
import { LedgerApi } from './authoring/overview/ledger'
import { StatusApi } from './authoring/overview/status'
import { TasksApi } from './kernel/api/tasks'
import { callTool, type Where } from './kernel/api/tools'
import { TrialApi } from './authoring/trial/api'
import { createAgent, type StarterLocale } from './authoring/starter/create'
import { inspectDirectory, type Inspection } from './authoring/inspect/inspect'
import type { Engine } from './kernel/kernel'
import type { ToolResult } from './kernel/gate/tool'
import { type PluginProgram, type ProgramResult, runProgram } from './kernel/code/plugin-program'
import type { McpStatus } from './features/mcp/servers'
import type { BridgeMethods } from './features/bridges/bridges'
import { type ChannelReplay, replay, type ReplayOptions } from './authoring/replay/replay'
import { testDirectory, type TestReport } from './authoring/testing'
import { exportAgent, type Exported } from './authoring/sharing/export'
import type { Installed, InstallOptions } from './authoring/sharing/install'
import { installAndLoad, Staging } from './authoring/sharing/staging'

declare module 'koishi' {
  interface Context {
    agentdir: Agentdir
  }
}

/** The service `ctx.agentdir`, which appears once the agents are loaded. */
export class Agentdir {
  /** Has Koishi make `this.ctx` the context of whichever plugin calls. */
  readonly [Service.tracker] = { property: 'ctx' }

  readonly bindings: BindingsApi
  readonly documents: DocumentsApi
  readonly files: FilesApi
  readonly grants: GrantsApi
  readonly ledger: LedgerApi
  readonly staging: Staging
  readonly status: StatusApi
  readonly tasks: TasksApi
  readonly trial: TrialApi

  constructor(
    private readonly ctx: Context,
    private readonly engine: Engine,
  ) {
    this.bindings = new BindingsApi(engine)
    this.documents = new DocumentsApi(ctx, engine)
    this.files = new FilesApi(engine)
    this.grants = new GrantsApi(engine)
    this.ledger = new LedgerApi(engine, this.files)
    this.staging = new Staging(engine)
    this.status = new StatusApi(engine)
    this.tasks = new TasksApi(engine)
    this.trial = new TrialApi(engine)
  }

  /** Applies `rateLimit.commands` to a plugin's own command: gives what to answer, if too fast. */
  limitCommand(session: Session): Element[] | undefined {
    return this.engine.pace.limit(session)
  }

  /**
   * The file at a link in a member's message. Since a member may have typed it, the link must lead to
   * a public address, the adapter's own server or one of the host's `privateHosts`.
   */
  async download(
    { bot }: Session,
    link: string,
    { maxBytes = 5 * MIB, timeoutMs = 10_000 }: { maxBytes?: number; timeoutMs?: number } = {},
  ): Promise<Buffer> {
    if (!(maxBytes > 0 && timeoutMs > 0)) throw new Error('maxBytes and timeoutMs must be above 0')
    const privateHosts = this.engine.host.privateHosts?.() ?? []
    const http = bot.ctx.get('http')
    return downloadAttachment(bot, link, { maxBytes, timeoutMs, privateHosts, http })
  }

  /** Every folder under the root, with what is wrong in it. */
  list(): AgentEntry[] {
    return this.engine.agents.list()
  }

  /** Writes and loads a small working agent, unless the name is taken. Gives its files. */
  async create(name: string, locale?: StarterLocale): Promise<string[]> {
    const files = await createAgent(this.engine.root, name, locale)
    await this.engine.agents.scan()
    return files
  }

  /** The problems, requests and prompt tokens of `dir`: an agent's name, or a folder's path. */
  check(dir: string): Promise<Inspection> {
    return inspectDirectory(resolve(this.engine.root, dir))
  }

  /** What the `will` of `dir` would make of recorded messages. It rejects if that does not load. */
  async replay(dir: string, options: ReplayOptions = {}): Promise<ChannelReplay[]> {
    const { agent, diagnostics } = await this.check(dir)
    if (agent) return replay(this.engine.services.ledger, agent, options)
    throw new Error(diagnostics.map((problem) => formatDiagnostic(problem, 'en-US')).join('\n'))
  }

  /** Installs and loads an agent or a skill from a folder, a file or a git URL. */
  install(source: string, options?: InstallOptions): Promise<Installed> {
    return installAndLoad(this.engine, source, options)
  }

  /** A zip without secrets or chat data, of `dir`: an agent's name, or a folder's path. */
  export(dir: string): Promise<Exported> {
    const { root, services } = this.engine
    return exportAgent(resolve(root, dir), services.variables.storedValues())
  }

  /** How each of an agent's MCP servers is doing. Asking starts none of them. */
  mcpStatus(agent: string): McpStatus[] {
    const snapshot = this.engine.agents.get(agent)?.snapshot
    return snapshot ? this.engine.services.mcp.statusOf(snapshot) : []
  }

  /** Runs an agent's tests with their scripted model. They touch no channel's data, and no network. */
  async test(agent: string): Promise<TestReport> {
    const { agents, root, services } = this.engine
    if (!agents.get(agent)) throw new Error(`there is no agent "${agent}"`)
    return testDirectory(join(root, agent), {
      locale: services.log.locale,
      appDir: this.ctx.baseDir,
    })
  }

  /** Offers functions to the agents that ask for them, until the calling plugin is disposed. */
  bridge(name: string, methods: BridgeMethods): () => void {
    return this.ctx.effect(() => this.engine.services.bridges.add(name, methods))
  }

  /** Runs code in the sandbox, without tools. It resolves whatever the code does. */
  run(program: PluginProgram): Promise<ProgramResult> {
    return runProgram(this.engine.services.sandbox, program)
  }

  /**
   * Calls a tool or script of the channel's agent, under its permissions and confirmations. A
   * refusal rejects; a failure resolves with a non-zero `exitCode`.
   */
  governedTool(where: Where, name: string, input?: unknown): Promise<ToolResult> {
    return callTool(this.engine, where, { name, input })
  }

  /** The same for a call that you have authorised yourself. The calls that it makes are governed. */
  tool(where: Where, name: string, input?: unknown): Promise<ToolResult> {
    return callTool(this.engine, where, { name, input, approved: true })
  }
}
