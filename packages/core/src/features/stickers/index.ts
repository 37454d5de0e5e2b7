import type { Sticker } from '@agentdir/directory'
import { head, imageTypeOf, messageOf } from '@agentdir/kit'
import { type Context, h } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Kernel } from '../../kernel/kernel'
import type { Channel } from '../../kernel/koishi/channel'
import { defineTexts } from '../../kernel/locales'
import type { Outlet } from '../../kernel/reply/shapers'
import type { Turn } from '../../kernel/turn/turn'
import { Seam } from '../../kernel/util/seam'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { readMarks } from './marks'
import { describeStickers, pickSticker } from './pick'
import { hasReactions, react, REACTION_RULES } from './reactions'

const MAX_LOGGED_CHARACTERS = 60

export function rulesFor(agent: Snapshot, channel?: Channel): string | undefined {
  const rules = [
    agent.stickers && describeStickers(agent.stickers),
    mayReact(agent, channel) && REACTION_RULES,
  ]
  return rules.filter(Boolean).join('\n') || undefined
}

/** Turns marks in the model's text into a sticker and a reaction, so neither costs a model call. */
export function apply(
  ctx: Context,
  { steps, turns, files, log }: Pick<Kernel, 'steps' | 'turns' | 'files' | 'log'>,
): { watchers: Seam<(sent: Sticker) => void> } {
  const watchers = new Seam<(sent: Sticker) => void>()

  async function sendSticker(
    turn: Turn,
    wish: string,
    outlet: Outlet,
  ): Promise<string | undefined> {
    const sticker = await pickSticker(turn.agent.stickers ?? [], wish)
    if (!sticker) return void warn('no-sticker', turn, wish)
    if (outlet.left() < 1) return void warn('no-room-for-sticker', turn, wish)
    const bytes = Buffer.from(await files.readBytes(turn, sticker.path))
    if (!(await outlet.post([h.image(bytes, imageTypeOf(bytes) ?? '')]))) return undefined
    for (const watcher of watchers.all) watcher(sticker)
    return `[sticker: ${sticker.name}]`
  }

  async function sendReaction(turn: Turn, wish: string): Promise<string | undefined> {
    const emoji = mayReact(turn.agent, turn.channel) && (await react(turn, wish))
    return emoji ? `[react: ${emoji}]` : void warn('no-reaction', turn, wish)
  }

  function warn(key: string, { agent }: Turn, wish: string, reason?: string): void {
    log.warn(key, { agent: agent.name, wish: head(wish, MAX_LOGGED_CHARACTERS), reason })
  }

  async function deliver(turn: Turn, text: string, outlet: Outlet): Promise<string> {
    const { words: written, sticker, reaction } = readMarks(text)
    if (sticker === undefined && reaction === undefined) return outlet.say(text)
    const words = steps.isSilence(turn, written) ? '' : written
    // Neither is worth the words that go with it.
    const failed = (wish: string) => (error: unknown) =>
      warn('mark-failed', turn, wish, messageOf(error))

    const reacted = reaction && (await sendReaction(turn, reaction).catch(failed(reaction)))
    const said = words && (await outlet.say(words))
    const isDue = sticker && said === words && !turn.stopReason
    const shown = isDue && (await sendSticker(turn, sticker, outlet).catch(failed(sticker)))
    return [reacted, said, shown].filter(Boolean).join('\n')
  }

  defineTexts(ctx, { enUS, zhCN })
  steps.shapers.add(ctx, {
    appliesTo: ({ agent }) => Boolean(agent.stickers) || agent.replies.reactions,
    deliver,
  })
  turns.hooks.add(ctx, { brief: (agent, channel) => ({ rules: rulesFor(agent, channel) }) })
  return { watchers }
}

function mayReact(agent: Snapshot, channel?: Channel): boolean {
  return agent.replies.reactions && (!channel || hasReactions(channel))
}
