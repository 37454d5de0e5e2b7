import type { Context } from 'koishi'
import type { Agentdir, Setup } from 'koishi-plugin-agentdir'
import { ONLINE } from './connection'
import { isWritable } from './entries'
import { isOwnHost, type SavedService, savedServices } from './model'
import { type Preset, type PresetName, PRESETS } from './presets'

export type Step = 'model' | 'agent' | 'platform' | 'binding'

export interface Progress extends Setup {
  /** The way to a real chat. What a first start brings for the sandbox does not count. */
  steps: Record<Step, boolean>
  isWritable: boolean
  isOwnHost: boolean
  presets: Record<PresetName, Preset>
  services: SavedService[]
}

const isReal = (platform = ''): boolean => !/^sandbox(?::|$)/.test(platform)

async function isBound({ bindings }: Agentdir, running: string[]): Promise<boolean> {
  const byRule = bindings.rules().some(({ agent, platform }) => {
    const platforms = [platform ?? []].flat()
    return running.includes(agent) && (platforms.length === 0 || platforms.some(isReal))
  })
  if (byRule) return true
  const { channels } = await bindings.list({ limit: Number.MAX_SAFE_INTEGER })
  return channels.some(
    ({ channel, claims }) => isReal(channel.platform) && running.includes(claims[0]?.agent ?? ''),
  )
}

export async function progressOf(ctx: Context): Promise<Progress> {
  const { agentdir } = ctx
  const setup = await agentdir.status.setup()
  const running = agentdir.list().flatMap(({ snapshot }) => snapshot?.name ?? [])
  const binding = await isBound(agentdir, running)
  const steps = {
    model: setup.done.model,
    agent: binding || running.some((name) => name !== setup.sandboxAgent),
    platform: ctx.bots.some(({ platform, status }) => isReal(platform) && status === ONLINE),
    binding,
  }
  return {
    ...setup,
    steps,
    isWritable: isWritable(ctx),
    isOwnHost: isOwnHost(ctx, setup.host),
    presets: PRESETS,
    services: savedServices(ctx),
  }
}
