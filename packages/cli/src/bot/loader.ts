import { statSync } from 'node:fs'
import { chmod } from 'node:fs/promises'
import { messageOf } from '@agentdir/kit'
import { type Context, type Dict, type ForkScope, Loader, noop } from 'koishi'
import { entriesOf, pluginOf } from '../entries'
import { Failure } from '../failure'
import { examples } from '../installation'
import { text } from '../messages'
import { withEnvironmentModel } from '../model'
import { guardConsole } from './access'
import { withoutOwnAdmin } from './admin'
import { listInstalledPlugins } from './plugin-list'
import type { Address } from './protocol'

/**
 * Koishi's loader, plus this run's flags and environment. They are added as each plugin is loaded,
 * so neither koishi.yml nor the console ever sees them.
 */
export class BotLoader extends Loader {
  /**
   * Koishi would rewrite koishi.yml at every start, dropping its comments, and would record the
   * plugins that a shutdown disposes as switched off.
   */
  private running = false

  constructor(
    private readonly address: Address,
    private readonly onRestart: () => void,
  ) {
    super()
  }

  /** Reads the configuration in the working directory. */
  async read(): Promise<void> {
    try {
      await this.init()
      await this.readConfig(true)
    } catch (error) {
      const file = this.filename ?? this.baseDir
      throw new Failure('start.bad-config', { file, reason: messageOf(error) })
    }
  }

  /** What a plugin is loaded with, or nothing if it is off. */
  configOf(name: string): Dict | undefined {
    const written = this.writtenConfigOf(name)
    return written && this.forThisRun(name, written)
  }

  /** What koishi.yml says about a plugin, or nothing if it is off. */
  writtenConfigOf(name: string): Dict | undefined {
    const [written] = entriesOf(this.config.plugins, name)
    return written && this.interpolate(written)
  }

  /** Loads and starts every plugin. */
  async start(): Promise<Context> {
    const app = await this.createApp()
    listInstalledPlugins(app)
    guardConsole(app, this)
    this.running = true
    await app.start()
    return app
  }

  /** Disposes every plugin, but not Koishi's own services, which messages on their way need. */
  stop(): void {
    if (!this.running) return
    this.running = false
    this.entry.scope.dispose()
  }

  override async reload(parent: Context, key: string, source: Dict | null): Promise<ForkScope> {
    return super.reload(parent, key, this.forThisRun(pluginOf(key), source ?? {}))
  }

  /** Gives entries their ids, without Koishi's upgrade of old apps, which edits package.json. */
  override async migrate(): Promise<void> {
    if (!this.config?.plugins) throw new Error(text('start.no-plugins'))
    this.migrateEntry('group', this.config.plugins)
  }

  /** Koishi puts a new file in its place, and this one holds keys: who may read it must stay. */
  override async writeConfig(silent?: boolean): Promise<void> {
    if (!this.running) return
    const before = statSync(this.filename, { throwIfNoEntry: false })
    await super.writeConfig(silent)
    // Some file systems have no modes.
    if (before) await chmod(this.filename, before.mode).catch(noop)
  }

  override fullReload(): void {
    if (this.running) this.onRestart()
  }

  private forThisRun(name: string, config: Dict): Dict {
    if (name === 'server') return { ...config, ...this.address }
    if (name === 'agentdir-host') return withEnvironmentModel(config)
    if (name === 'agentdir-console') return { examples, ...config }
    if (name === 'auth') return withoutOwnAdmin(config)
    return config
  }
}
