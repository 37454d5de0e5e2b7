import { type Context, h, type Session } from 'koishi'
import { briefingOf, MODEL_TOOLS } from '../briefing'
import type { Channel } from '../channel'
import { channelOf } from '../chat/session'
import type { Engine } from '../engine'
import { callFromModel } from '../gate/gate'
import type { Tool } from '../gate/tool'
import type { Delivery, Host, HostState, Speech, Task } from '../host'
import { directTool } from '../mcp/tool'
import { tidyInput } from '../tools/model-tool'
import type { Turn } from '../turn'
import type { Ending } from '../turns'
import { SILENCE } from '../yesimbot/perform'
import { say } from '../yesimbot/say'
import type { ModelStep } from './format'
import type { Recorder } from './recorder'
import type { Texts } from './texts'

/** What the test gives the model to do in the present step. */
export interface Cue {
  /** Those that are left. Absent when the step has no `model`. */
  steps?: ModelStep[]
  /** Reports a step that no model could have taken. */
  reject(step: ModelStep, message: string): void
}

/** A host whose model does what the test says. */
export class ScriptedHost implements Host {
  constructor(
    private readonly ctx: Context,
    private readonly engine: Engine,
    private readonly test: { recorder: Recorder; texts: Texts; cue(): Cue },
  ) {}

  say = (speech: Speech): Promise<Delivery> => say(this.ctx, this.engine, speech)

  state(): HostState {
    return { isRunning: true }
  }

  limitsFor(): [] {
    return []
  }

  limitsIn(): [] {
    return []
  }

  async perform(channel: Channel, { origin, caller }: Task): Promise<Ending> {
    const turn = this.engine.newTurn(channel, { origin, caller })
    return turn ? this.play(turn) : { outcome: 'aborted', delivery: 'silent' }
  }

  /** Asks Will about a message that no command has taken, and answers it if Will says so. */
  async hear(session: Session): Promise<void> {
    const { engine } = this
    const { recorder, texts, cue } = this.test
    const caller = engine.members.callerOf(session)
    const turn = engine.newTurn(channelOf(session), { origin: 'message', caller, session })
    if (!turn) return

    const words = h.select(session.elements ?? [], 'text').map(({ attrs }) => attrs.content)
    const { speak, reason } = await engine.decider.decide(turn, {
      id: session.messageId ?? '',
      senderId: caller.id,
      senderIsBot: false,
      text: words.join(' '),
      direct: session.isDirect,
      mentionsBot: session.stripped.atSelf,
      quotesBot: false,
      busy: recorder.turns.some(({ signal }) => !signal.aborted),
    })
    if (!speak) return recorder.note(texts('not-answering', { reason }))
    if (!cue().steps) {
      recorder.scene.unscripted = true
      recorder.note(texts('unscripted'))
    }
    await this.play(turn)
  }

  private async play(turn: Turn): Promise<Ending> {
    const { turns } = this.engine
    const { recorder, cue } = this.test
    const own = cue()
    const ending: Ending = { outcome: 'done', delivery: 'silent' }
    recorder.scriptedTurns.add(turns.begin(turn))

    while (!turn.signal.aborted) {
      // After a confirmation, the step that answered it may script the rest.
      const source = own.steps?.length ? own : cue()
      const step = source.steps?.shift()
      if (!step) break
      const text = String(step.say ?? SILENCE).trim()
      if (text !== SILENCE) Object.assign(ending, await this.speak(turn, text))
      if (step.call) await this.call(turn, step, source)
      // One wait may hold several tasks, which share its steps.
      else if (turn.options.origin !== 'message') break
    }
    turns.finish(turn, ending)
    return ending
  }

  private speak(turn: Turn, text: string): ReturnType<Turn['post']> {
    this.test.recorder.scriptedReply = text
    this.engine.decider.noteReply(turn)
    return turn.post([h.text(text)])
  }

  private async call(turn: Turn, step: ModelStep, cue: Cue): Promise<void> {
    const { tools, direct } = briefingOf(turn)
    const offered = new Map<string, Tool>([
      ...MODEL_TOOLS.filter(({ name }) => tools.has(name)).map((it) => [it.name, it] as const),
      ...direct.map((offer) => [offer.name, directTool(offer)] as const),
    ])
    const { call: name = '', input = {} } = step
    const tool = offered.get(name)
    if (!tool) {
      const known = [...offered.keys()].join(', ')
      return cue.reject(step, this.test.texts('not-offered', { tool: name, known }))
    }
    turn.toolBudget.countStepWithCalls()
    await callFromModel(turn, tool, tidyInput(input))
  }
}
