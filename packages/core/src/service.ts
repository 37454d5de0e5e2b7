import { join, resolve } from 'node:path'
import { formatDiagnostic } from '@agentdir/directory'
import { downloadAttachment, MIB } from '@agentdir/kit'
import { type Context, type Element, Service, type Session } from 'koishi'
import { FilesApi } from './authoring/editing/api'
import { inspectDirectory, type Inspection } from './authoring/inspect'
import { LedgerApi } from './authoring/overview/ledger'
import { StatusApi } from './authoring/overview/status'
import { type ChannelReplay, replay, type ReplayOptions } from './authoring/replay/replay'
import { SettingsApi } from './authoring/settings/api'
import { exportAgent, type Exported } from './authoring/sharing/export'
import type { Installed, InstallOptions } from './authoring/sharing/install'
import { installAndLoad, Staging } from './authoring/sharing/staging'
import { createAgent, type StarterLocale } from './authoring/starter/create'
import { runTests, type TestReport } from './authoring/testing/run'
import type { Assemble } from './authoring/testing/stage'
import { TrialApi } from './authoring/trial/api'
import type { Features } from './features'
import type { BridgeDocs, BridgeMethods } from './features/bridges'
import type { DocumentsApi } from './features/documents'
import type { KnowledgeApi } from './features/knowledge'
import type { McpStatus } from './features/mcp'
import type { MemoryApi } from './features/memory'
import { REMINDER_JOB, type RemindersApi } from './features/reminders'
import type { SchedulesApi } from './features/schedules'
import { stateApi, type StateApi } from './features/state'
import type { AgentEntry } from './kernel/agents/registry'
import { BindingsApi } from './kernel/api/bindings'
import { GrantsApi } from './kernel/api/grants'
import { TurnsApi } from './kernel/api/tasks'
import { callTool, type Where } from './kernel/api/tools'
import { type PluginProgram, type ProgramResult, runProgram } from './kernel/code/plugin-program'
import type { ToolResult } from './kernel/gate/tool'
import type { Kernel } from './kernel/kernel'
import type { ModelsApi } from './kernel/turn/models'

declare module 'koishi' {
  interface Context {
    agentdir: Agentdir
  }
}

/** `ctx.agentdir.tasks`: what is running, what waits for a person, and what is still to come. */
export interface TasksApi extends TurnsApi, SchedulesApi, RemindersApi {}

/** The service `ctx.agentdir`, which appears once the agents are loaded. */
export class Agentdir {
  /** Has Koishi make `this.ctx` the context of whichever plugin calls. */
  readonly [Service.tracker] = { property: 'ctx' }

  readonly bindings: BindingsApi
  readonly documents: DocumentsApi
  readonly files: FilesApi
  readonly grants: GrantsApi
  readonly knowledge: KnowledgeApi
  readonly ledger: LedgerApi
  readonly memory: MemoryApi
  readonly models: ModelsApi
  readonly settings: SettingsApi
  readonly staging: Staging
  readonly state: StateApi
  readonly status: StatusApi
  readonly tasks: TasksApi
  readonly trial: TrialApi

  constructor(
    private readonly ctx: Context,
    private readonly kernel: Kernel,
    private readonly features: Features,
    private readonly assemble: Assemble,
  ) {
    this.bindings = new BindingsApi(kernel)
    this.documents = features.documents
    this.files = new FilesApi(kernel)
    this.grants = new GrantsApi(kernel)
    this.knowledge = features.knowledge.api
    this.ledger = new LedgerApi(ctx, kernel, this.files, assemble)
    this.memory = features.memory
    this.models = features.models
    this.settings = new SettingsApi(kernel, this.files)
    this.staging = new Staging(ctx, kernel)
    this.state = stateApi(features.state, kernel)
    this.status = new StatusApi(kernel, features)
    const turns = new TurnsApi(kernel, REMINDER_JOB)
    this.tasks = Object.assign(turns, features.schedules.api, features.reminders.api)
    this.trial = new TrialApi(ctx, kernel, assemble)
  }

  /** Applies `rateLimit.commands` to a plugin's own command: gives what to answer, if too fast. */
  limitCommand(session: Session): Element[] | undefined {
    return this.kernel.pace.limit(session)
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
    const privateHosts = this.kernel.host.privateHosts() ?? []
    const http = bot.ctx.get('http')
    return downloadAttachment(bot, link, { maxBytes, timeoutMs, privateHosts, http })
  }

  /** Every folder under the root, with what is wrong in it. */
  list(): AgentEntry[] {
    return this.kernel.agents.list()
  }

  /** Writes and loads a small working agent, unless the name is taken. Gives its files. */
  async create(name: string, locale?: StarterLocale, timezone?: string): Promise<string[]> {
    const files = await createAgent(this.kernel.agents.root, name, locale, timezone)
    await this.kernel.agents.scan()
    return files
  }

  /** Renames an agent's folder and its mentions in the configuration. It keeps all that it has. */
  async rename(from: string, to: string): Promise<void> {
    const { agents } = this.kernel
    await agents.find(from)
    await agents.ids.rename(from, to)
    await agents.scan()
  }

  /** The problems, requests and prompt tokens of `dir`: an agent's name, or a folder's path. */
  check(dir: string): Promise<Inspection> {
    return inspectDirectory(resolve(this.kernel.agents.root, dir))
  }

  /** What the `will` of `dir` would make of recorded messages. It rejects if that does not load. */
  async replay(dir: string, options: ReplayOptions = {}): Promise<ChannelReplay[]> {
    const { agent, diagnostics } = await this.check(dir)
    if (agent) return replay(this.kernel.ledger, agent, options)
    throw new Error(diagnostics.map((problem) => formatDiagnostic(problem, 'en-US')).join('\n'))
  }

  /** Installs and loads an agent or a skill from a folder, a file or a git URL. */
  install(source: string, options?: InstallOptions): Promise<Installed> {
    return installAndLoad(this.kernel, source, options)
  }

  /** A zip without secrets or chat data, of `dir`: an agent's name, or a folder's path. */
  export(dir: string): Promise<Exported> {
    const { agents, variables } = this.kernel
    return exportAgent(resolve(agents.root, dir), variables.storedValues())
  }

  /** How each of an agent's MCP servers is doing. Asking starts none of them. */
  mcpStatus(agent: string): McpStatus[] {
    const snapshot = this.kernel.agents.get(agent)?.snapshot
    return snapshot ? this.features.mcp.statusOf(snapshot) : []
  }

  /** Runs an agent's tests with their scripted model. They touch no channel's data, and no network. */
  async test(agent: string): Promise<TestReport> {
    const { agents, log } = this.kernel
    if (!agents.get(agent)) throw new Error(`there is no agent "${agent}"`)
    return runTests(this.assemble, join(agents.root, agent), {
      locale: log.locale,
      appDir: this.ctx.baseDir,
    })
  }

  /** Offers functions to the agents that ask for them, until the calling plugin is disposed. */
  bridge(name: string, methods: BridgeMethods, docs?: BridgeDocs): () => void {
    return this.ctx.effect(() => this.features.bridges.add(name, methods, docs))
  }

  /** Runs code in the sandbox, without tools. It resolves whatever the code does. */
  run(program: PluginProgram): Promise<ProgramResult> {
    return runProgram(this.kernel.sandbox, program)
  }

  /**
   * Calls a tool or script of the channel's agent, under its permissions and confirmations. A
   * refusal rejects; a failure resolves with a non-zero `exitCode`.
   */
  governedTool(where: Where, name: string, input?: unknown): Promise<ToolResult> {
    return callTool(this.kernel, where, { name, input })
  }

  /** The same for a call that you have authorised yourself. The calls that it makes are governed. */
  tool(where: Where, name: string, input?: unknown): Promise<ToolResult> {
    return callTool(this.kernel, where, { name, input, approved: true })
  }
}
