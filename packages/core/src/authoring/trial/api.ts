import { join } from 'node:path'
import type { Diagnostic, Script, ScriptInput } from '@agentdir/directory'
import type { Context } from 'koishi'
import { evalJsCode } from '../../features/code'
import { inLanguage } from '../../kernel/agents/registry'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { scriptTool } from '../../kernel/gate/script'
import { withOwn } from '../../kernel/gate/toolbox'
import { refusal } from '../editing/messages'
import { runTests, type TestReport } from '../testing/run'
import type { Assemble } from '../testing/stage'
import { revisionOf } from './revision'
import {
  isPosted,
  runTrial,
  type TrialOptions,
  type TrialParts,
  type TrialQuestion,
  type TrialResult,
} from './run'

export type { ScriptInput, TrialOptions, TrialQuestion, TrialResult }

/** What a form needs to know of a script. */
export type TrialScript = Pick<Script, 'name' | 'description' | 'file' | 'inputs'>

/** What can be tried. It comes from the version that serves. */
export interface TrialOffer {
  scripts: TrialScript[]
  /** What code can import, such as `builtins/dice`. */
  modules: string[]
  /** Whether the files have an error, so that all or some of this is an earlier version. */
  outdated: boolean
  /** The errors that keep an earlier version in use. */
  errors: Diagnostic[]
  /** Another text after each change to the folder, by which to tell that a result is out of date. */
  revision: string
}

/**
 * Runs an agent's code without a model or a binding. Scripts and code pass the gate and the
 * ledger, in a scratch channel with state and a workspace of its own. What is granted is real.
 */
export class TrialApi {
  constructor(
    private readonly ctx: Context,
    private readonly kernel: TrialParts,
    private readonly assemble: Assemble,
  ) {}

  async offer(agent: string, locale = 'en-US'): Promise<TrialOffer> {
    const { scripts, builtins, mcpServers } = await this.snapshotOf(agent)
    const errors = this.holdingBack(agent)
    return {
      scripts: scripts.map(({ name, description, file, inputs }) => ({
        name,
        description,
        file,
        inputs,
      })),
      modules: [
        ...builtins.map(({ name }) => `builtins/${name}`),
        ...mcpServers.map(({ name }) => `mcp/${name}`),
        'agentdir',
      ],
      outdated: errors.length > 0,
      errors: inLanguage(errors, locale),
      revision: await revisionOf(join(this.kernel.agents.root, agent)),
    }
  }

  /** Bad inputs, a failure and a refusal all resolve, with their `outcome`. */
  async script(
    agent: string,
    name: string,
    inputs: unknown,
    options: TrialOptions,
  ): Promise<TrialResult> {
    const snapshot = await this.snapshotOf(agent)
    const script = snapshot.scripts.find((candidate) => candidate.name === name)
    if (!script) throw refusal('no-script', { agent, name })
    const call = { tool: scriptTool(script), input: inputs, isPosted: isPosted(snapshot, script) }
    const outdated = this.isOutdated(snapshot, script)
    return runTrial(this.ctx, this.kernel, { ...call, agent: snapshot, outdated }, options)
  }

  /** Runs code as the model's `evalJsCode` would, with the same tools and limits. */
  async code(agent: string, code: string, options: TrialOptions): Promise<TrialResult> {
    const tool = withOwn(evalJsCode, this.kernel.tools)
    const snapshot = await this.snapshotOf(agent)
    const trial = { agent: snapshot, tool, input: { code }, outdated: this.isOutdated(snapshot) }
    return runTrial(this.ctx, this.kernel, trial, options)
  }

  /** Runs the folder's tests as they are on disk. Failures and diagnostics are worded in `locale`. */
  async tests(agent: string, locale = 'en-US'): Promise<TestReport> {
    await this.kernel.agents.find(agent)
    const folder = join(this.kernel.agents.root, agent)
    const report = await runTests(this.assemble, folder, { locale, appDir: this.ctx.baseDir })
    return { ...report, diagnostics: inLanguage(report.diagnostics, locale) }
  }

  private holdingBack(agent: string): Diagnostic[] {
    const { refused, diagnostics } = this.kernel.agents.require(agent)
    return diagnostics.filter((it) => (refused ? it.severity === 'error' : it.keptPrevious))
  }

  /** Any code may import any module, but another script's error is nothing to this one. */
  private isOutdated({ name, builtins }: Snapshot, script?: Script): boolean {
    const used = [script, ...builtins].map((part) => part?.file)
    const { refused } = this.kernel.agents.require(name)
    return refused || this.holdingBack(name).some(({ file }) => used.includes(file))
  }

  private async snapshotOf(agent: string): Promise<Snapshot> {
    await this.kernel.agents.find(agent)
    return this.kernel.agents.serving(agent)
  }
}
