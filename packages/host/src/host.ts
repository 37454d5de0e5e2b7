import type { ChannelPlugin, HostEvents, WillPlugin } from '@agentdir/host-api'
import type { DiskFaults, Revisions } from '@agentdir/kit'
import type { Context, h, Logger } from 'koishi'
import type { Config } from './config'
import type { Models } from './models/catalog'
import type { Resources } from './storage/resources'

export interface Registered<Plugin> {
  plugin: Plugin
  /** What the log calls it. */
  name: string
}

/** What all channels share. */
export interface Host {
  ctx: Context
  /** Koishi's live list, since a context makes a stack trace each time that it is asked for it. */
  bots: Context['bots']
  /** Kept for the same reason. */
  parallel: Context['parallel']
  permissions: Context['permissions']
  config: Config
  logger: Logger
  diskFaults: DiskFaults
  models: Models
  resources: Resources
  /** What members have lately recalled or edited. */
  revisions: Revisions<h>
  channelPlugins: Set<Registered<ChannelPlugin>>
  willPlugins: Set<Registered<WillPlugin>>
}

/** Logs why work in a channel failed. A full disk, which fails every message, is told of once. */
export function logFailure(host: Host, work: string, channel: string, error: unknown): void {
  if (host.diskFaults.isRepeat(work, error)) return
  host.logger.warn('%s in %s failed:', work, channel, error)
}

/** Emits on Koishi's bus. These events stay out of its `Events`, where YesImBot declares them. */
export function emit<Name extends keyof HostEvents>(
  host: Host,
  name: Name,
  payload: Parameters<HostEvents[Name]>[0],
): void {
  const parallel = host.parallel as (name: string, payload: unknown) => Promise<void>
  parallel(name, payload).catch((error: unknown) => {
    host.logger.warn('a listener of %s failed:', name, error)
  })
}
