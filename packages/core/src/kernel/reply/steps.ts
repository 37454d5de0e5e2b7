import { readSpeech, SILENCE, standsForSilence } from '@agentdir/kit'
import type { Holds } from '../bindings/holds'
import type { Gate } from '../gate/gate'
import type { OfferedTool, Toolbox } from '../gate/toolbox'
import { noteStrayCall } from '../gate/trace'
import { tidyInput } from '../gate/validate'
import type { Grants } from '../grants/grants'
import type { Log } from '../koishi/log'
import type { Turn } from '../turn/turn'
import type { Turns } from '../turn/turns'
import { Seam } from '../util/seam'
import { isUnaddressed } from '../will/policy'
import { brief, type Briefing } from './briefing'
import type { TokenBudget } from './budget'
import type { Decider } from './decider'
import { type Outlet, type Shaper, through } from './shapers'

const UNADDRESSED =
  '[From the system: Nobody has addressed you; you are listening in. Speak only if you have ' +
  `something worth adding. Otherwise write only ${SILENCE} and nothing is posted.]`
const NOW_ADDRESSED = '[From the system: A member has now addressed you. Answer them.]'

/** What the model is given for one step, besides the briefing and the conversation. */
export interface Step {
  /** From features. Each is shown from this step until the turn ends. */
  notes: string[]
  /** Set when the model is to stop calling tools. */
  advice?: string
}

/** What the host knows of a turn as a step is due. */
export interface TurnProgress {
  /** Whether the chat has had any of the model's words. */
  hasSpoken: boolean
  /** Whether a message could still reach the turn if it waited, and find steps left for it. */
  mayWait: boolean
}

/** What the model gave in one step. */
export interface Answer {
  text: string
  calls: { name: unknown; input: unknown }[]
}

interface Parts {
  tools: Toolbox
  gate: Gate
  turns: Turns
  grants: Grants
  holds: Holds
  budget: TokenBudget
  decider: Decider
  log: Log
}

/**
 * Core's part in the model's loop. A host, or a folder test in its place, asks for `next` before
 * each call of the model, and hands what comes back to `takeAnswer`.
 */
export class Steps {
  readonly shapers = new Seam<Shaper>()
  private readonly briefings = new WeakMap<Turn, Briefing>()

  constructor(private readonly parts: Parts) {}

  /** It stays the same for the whole turn. */
  briefingOf(turn: Turn): Briefing {
    const briefing = this.briefings.get(turn) ?? brief(turn, this.parts)
    this.briefings.set(turn, briefing)
    return briefing
  }

  /** Nothing if there is to be no further step. */
  async next(turn: Turn, { hasSpoken, mayWait }: TurnProgress): Promise<Step | undefined> {
    const { listener, toolBudget } = turn
    const notes = [await listener?.beforeStep()]
    if (!mayWait) listener?.release()
    const verdict = await this.judge(turn, hasSpoken)
    if (verdict === 'stop') return undefined

    for (const hooks of this.parts.turns.hooks.all) notes.push(await hooks.note?.(turn))
    if (isUnaddressed(turn.options.decision?.reason)) {
      notes.push(turn.isUnasked ? UNADDRESSED : NOW_ADDRESSED)
    }
    const advice = verdict === 'answer' ? toolBudget.advice : undefined
    return { notes: notes.flatMap((note) => note || []), advice }
  }

  /** What may be sent of the answer's text. An empty text stands for one that the host never sends. */
  takeAnswer(turn: Turn, answer: Answer): string {
    const { said, toolBudget } = turn
    const { calls } = answer
    if (calls.length > 0) toolBudget.countStepWithCalls()
    const text = answer.text && this.speechIn(turn, answer)
    // On a host that speaks through a tool, silence is an answer without that call.
    turn.choseSilence = text === SILENCE || (turn.isUnasked && !answer.text)
    if (!text) return ''
    // Where the host cannot abort a model call, a stopped turn's answer still arrives.
    const isUnwanted = turn.stopReason !== undefined || said.has(text) || text === SILENCE

    const step = JSON.stringify([text, calls])
    if (calls.length > 0 && said.has(step)) turn.stop('repeated-send')
    if (isUnwanted) return ''

    said.add(text).add(step)
    this.noteSpeech(turn, text)
    return text
  }

  /** Whether any feature has a hand in the delivery of this turn's text. */
  isShaped(turn: Turn): boolean {
    return this.shapers.all.some((shaper) => shaper.appliesTo(turn))
  }

  /** Takes what `takeAnswer` gave through the shapers, and gives as much of it as was said. */
  async deliver(turn: Turn, text: string, outlet: Outlet): Promise<string> {
    const shapers = this.shapers.all.filter((shaper) => shaper.appliesTo(turn))
    const said = await through(shapers, turn, outlet)(text)
    if (said === text) return said
    turn.transcript.amend(text, said)
    // What was left unsaid may be said yet.
    turn.said.delete(text)
    return said
  }

  /** Whether a text only says that the model has nothing to say. */
  isSilence(turn: Turn, text: string): boolean {
    return text.trim() === SILENCE || (turn.isUnasked && standsForSilence(text))
  }

  /** Takes one of the model's calls to the gate. */
  call(
    turn: Turn,
    offered: Pick<OfferedTool, 'name' | 'gateName'>,
    input: unknown,
  ): ReturnType<Gate['callFromModel']> {
    return this.parts.gate.callFromModel(turn, offered, offered.gateName ? input : tidyInput(input))
  }

  /** The model's words are on their way to the chat. */
  noteSpeech(turn: Turn, text: string): void {
    turn.noteSpeech(text)
    this.parts.decider.noteReply(turn)
  }

  /** A host that leaves a tool call in the text has not run it, and a plugin cannot make it. */
  private speechIn(turn: Turn, { text, calls }: Answer): string {
    const { speech, markup } = readSpeech(text, [...this.briefingOf(turn).tools.keys()])
    if ([text, speech].some((it) => this.isSilence(turn, it))) return SILENCE
    if (!markup || calls.length > 0) return speech
    noteStrayCall(turn, { tool: '?', input: text, problem: 'malformed' }, 'written as text')
    this.parts.log.warn('written-call', { agent: turn.agent.name, channel: turn.channel.channelId })
    if (turn.caller && !turn.isUnasked && !turn.stopReason) void turn.say(turn.i18n('gave-up'))
    return ''
  }

  /** Holds and budgets are checked here too, since events and other Wills start turns without ours. */
  private async judge(turn: Turn, hasSpoken: boolean): Promise<'go on' | 'answer' | 'stop'> {
    const { holds, budget, log } = this.parts
    turn.stopReason ??= holds.on(turn.channel)?.kind
    while (!turn.stopReason && (await budget.refuses(turn, { notify: !turn.isUnasked }))) {
      // One member's cap must not leave the next one's request unserved.
      if (!turn.listener?.passOn()) turn.stop('budget')
    }
    if (turn.stopReason) return 'stop'

    const verdict = turn.toolBudget.nextStep()
    if (verdict === 'go on' || verdict === 'answer') return verdict
    turn.stop(verdict)
    log.warn(verdict, { agent: turn.agent.name, channel: turn.channel.channelId })
    if (turn.caller && !turn.isUnasked && !hasSpoken) await turn.say(turn.i18n('gave-up'))
    return 'stop'
  }
}
