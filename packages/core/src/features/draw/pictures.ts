import { imageTypeOf } from '@agentdir/kit'
import { h } from 'koishi'
import { countTokens } from '../../kernel/budget/tokens'
import { MAX_IMAGE_BYTES } from '../../kernel/code/images'
import type { ToolContext } from '../../kernel/gate/tool'
import type { Kernel } from '../../kernel/kernel'
import type { DrawingFailure } from '../../kernel/turn/host'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import { Refusal } from '../../kernel/util/tool-errors'
import type { StateStore } from '../state'
import { countPicture, placeOfCount } from './count'

export type PictureParts = Pick<Kernel, 'grants' | 'budget' | 'host' | 'log'>

/** Why no picture reached the chat. */
export type Failure = DrawingFailure['failure'] | 'used-up' | 'over-budget' | 'no-room' | 'not-sent'

/** Makes pictures and posts them, within the daily count and the budget. */
export class Pictures {
  /** One at a time for each member, so that the budget knows what the one before has cost. */
  private readonly line = new KeyedLock()

  constructor(
    private readonly kernel: PictureParts,
    private readonly state: StateStore,
  ) {}

  /** Resolves to nothing once the picture is in the chat. */
  async post(prompt: string, context: ToolContext): Promise<Failure | undefined> {
    const { turn, signal } = context
    const work = this.line.run(placeOfCount(turn), () => this.withinLimits(prompt, context))
    return turn.waits.during(work).catch((error: unknown) => {
      throw signal.aborted
        ? new Refusal('the turn ended before the picture was made', 'ended')
        : error
    })
  }

  private async withinLimits(prompt: string, context: ToolContext): Promise<Failure | undefined> {
    const { grants, budget, log } = this.kernel
    const { turn, signal } = context
    const { agent, caller } = turn
    signal.throwIfAborted()
    grants.require(agent, 'drawing', ({ kind }) => kind === 'draw')
    if (turn.allowance.left < 1) return 'no-room'
    if (await budget.refuses(turn, { notify: false })) return 'over-budget'
    const most = (caller ? agent.draw?.perMember : agent.draw?.withoutMember) ?? 0
    const takeBack = await countPicture(this.state, turn, most)
    if (!takeBack) return 'used-up'

    // One that is stopped stays counted: it is paid for, and a member can stop a turn at will.
    const { failure, reason } = (await this.drawAndSend(prompt, context)) ?? {}
    if (!failure) return undefined
    log.warn(`picture-${failure}`, { agent: agent.name, member: caller?.id ?? '-', reason })
    await takeBack()
    return failure
  }

  private async drawAndSend(
    prompt: string,
    { turn, signal }: ToolContext,
  ): Promise<{ failure: Failure; reason: string } | undefined> {
    const { host, budget } = this.kernel
    const drawn = await host.draw({
      prompt,
      signal,
      maxBytes: MAX_IMAGE_BYTES,
      onSpend({ estimated = false, ...usage }) {
        const { input = 0, output = 0 } = usage
        budget.charge(turn, { ...countTokens(usage, () => ({ input, output })), estimated })
      },
    })
    if ('failure' in drawn) return drawn
    signal.throwIfAborted()
    const type = imageTypeOf(drawn.bytes)
    if (!type) return { failure: 'failed', reason: 'the result is no PNG, JPEG, GIF or WebP' }
    const sent = await turn.reply([h.image(Buffer.from(drawn.bytes), type)])
    return sent.delivered ? undefined : { failure: 'not-sent', reason: sent.error }
  }
}
