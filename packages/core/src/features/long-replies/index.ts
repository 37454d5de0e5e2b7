import { type Context, type Element, h } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import { botOf } from '../../kernel/koishi/bots'
import { defineTexts } from '../../kernel/locales'
import type { Outlet, Recasting } from '../../kernel/reply/shapers'
import type { Turn } from '../../kernel/turn/turn'
import { isLong, takeOutTags } from './answer'
import { draw } from './draw'
import type { NotDrawn } from './drawing/drawn'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

type Parts = Pick<Kernel, 'log' | 'steps' | 'lifetime'>

/** Why an answer is split after all. */
interface Obstacle {
  cause: NotDrawn['cause'] | 'no-bundles' | 'no-room' | 'refused'
  detail?: string
}

function bundleOf({ channel }: Turn, parts: Element[][]): Element[] | Obstacle {
  if (channel.platform !== 'onebot') return { cause: 'no-bundles' }
  const nodes = parts.map((part) => h('message', part))
  return [h('message', { forward: true }, nodes)]
}

async function picturesOf(
  markdown: string,
  outlet: Outlet,
  lifetime: AbortSignal,
): Promise<Element[] | Obstacle> {
  const drawn = await draw(markdown, lifetime)
  if ('cause' in drawn) return drawn
  // Some platforms take one picture in a message.
  if (drawn.pictures.length > outlet.left()) return { cause: 'no-room' }
  const links = drawn.links.map((link, index) => `[${index + 1}] ${link}`).join('\n')
  const images = drawn.pictures.map((picture) => h.image(picture, 'image/png'))
  return links ? [...images, h.text(links)] : images
}

/** Sends a long answer as one forwarded bundle or as a picture, and else leaves it to be split. */
export function apply(ctx: Context, { log, steps, lifetime }: Parts): void {
  defineTexts(ctx, { enUS, zhCN })
  const told = new Set<string>()

  function tellOnce({ agent, channel: { platform } }: Turn, { cause, detail }: Obstacle): void {
    const form = agent.replies.long
    const id = JSON.stringify([agent.name, platform, form, cause])
    if (told.has(id)) return
    told.add(id)
    const reason = log.text(`log.long-replies.${cause}`, { detail })
    log.warn('long-replies.split', { agent: agent.name, platform, form, reason })
  }

  /** Resolves to nothing once the words are in the chat. */
  async function recast(
    turn: Turn,
    words: string,
    outlet: Outlet,
    host: Recasting,
  ): Promise<Obstacle | undefined> {
    const content =
      turn.agent.replies.long === 'forward'
        ? bundleOf(turn, host.partsOf(words))
        : await picturesOf(words, outlet, lifetime)
    if ('cause' in content) return content
    if (!turn.stopReason && (await host.postFor(words, content))) return undefined
    turn.allowance.giveBack()
    return { cause: 'refused' }
  }

  steps.shapers.add(ctx, {
    appliesTo: ({ agent }) => agent.replies.long !== 'split',
    async deliver(turn, text, outlet) {
      const { recasting } = outlet
      const markdown = recasting?.markdownOf(text) ?? ''
      if (!recasting || !isLong(markdown) || outlet.left() === 0) return outlet.say(text)

      const { words, tags } = await takeOutTags(markdown, turn.channel, botOf(ctx, turn.channel))
      const obstacle = await recast(turn, words, outlet, recasting)
      if (obstacle) {
        if (!turn.stopReason && !lifetime.aborted) tellOnce(turn, obstacle)
        if (outlet.isLive) return outlet.say(text)
        // A host that only collects texts would send this one whole.
        for (const part of recasting.partsOf(words)) await outlet.say(part.join(''))
      }
      if (tags) await outlet.say(tags)
      return text
    },
  })
}
