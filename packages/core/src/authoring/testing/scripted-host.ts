import { type Context, h, type Session } from 'koishi'
import { briefingOf, MODEL_TOOLS } from '../../kernel/reply/briefing'
import { type Channel, channelKey } from '../../kernel/koishi/channel'
import { channelOf } from '../../kernel/koishi/session'
import { AS_DATA, type News } from '../../features/collaboration/news'
import type { Engine } from '../../kernel/kernel'
import { callFromModel } from '../../kernel/gate/gate'
import type { Tool } from '../../kernel/gate/tool'
import type { Delivery, Host, HostState, Speech, Task } from '../../kernel/turn/host'
import { directTool } from '../../features/mcp/tool'
import { tidyInput } from '../../kernel/gate/model-tool'
import type { Turn } from '../../kernel/turn/turn'
import type { Ending } from '../../kernel/turn/turns'
import { SILENCE } from '../../yesimbot/perform'
import { say } from '../../yesimbot/say'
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
  /** The turns that stand at a `pause`, with what lets each go on. */
  private readonly paused = new Map<Turn, () => void>()

  constructor(
    private readonly ctx: Context,
    private readonly engine: Engine,
    private readonly test: { recorder: Recorder; texts: Texts; cue(): Cue },
  ) {}

  say = (speech: Speech): Promise<Delivery> => say(this.ctx, this.engine, speech)

  answersWithoutCore(): boolean {
    return false
  }

  state(): HostState {
    return { isRunning: true }
  }

  limitsFor(): [] {
    return []
  }

  limitsIn(): [] {
    return []
  }

  get hasPaused(): boolean {
    return this.paused.size > 0
  }

  isPaused(turn: Turn): boolean {
    return this.paused.has(turn)
  }

  resume(): void {
    for (const goOn of this.paused.values()) goOn()
    this.paused.clear()
  }

  async perform(channel: Channel, { origin, caller }: Task): Promise<Ending> {
    this.engine.services.collaboration.release((it) => isIn(channel, it))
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

    const { collaboration } = engine.services
    const running = engine.turns.list().filter((it) => !collaboration.isWaiting(it))
    const open = engine.turns
      .list()
      .find((it) => isIn(turn.channel, it) && (this.isPaused(it) || collaboration.isWaiting(it)))
    const words = h.select(session.elements ?? [], 'text').map(({ attrs }) => attrs.content)
    const { speak, reason } = await engine.decider.decide(turn, {
      id: session.messageId ?? '',
      senderId: caller.id,
      senderIsBot: false,
      text: words.join(' '),
      direct: session.isDirect,
      mentionsBot: session.stripped.atSelf,
      quotesBot: false,
      busy: running.length > 0,
    })
    if (!speak) return recorder.note(texts('not-answering', { reason }))
    open?.join(caller, session)
    if (open && this.isPaused(open)) return
    if (!cue().steps) {
      recorder.scene.unscripted = true
      recorder.note(texts('unscripted'))
    }
    if (!open) await this.play(turn)
  }

  private async play(turn: Turn): Promise<Ending> {
    const { turns, services } = this.engine
    const { recorder, cue } = this.test
    const own = cue()
    const ending: Ending = { outcome: 'done', delivery: 'silent' }
    recorder.scriptedTurns.add(turns.begin(turn))
    const listener = services.collaboration.listenerOf(turn)

    while (!turn.signal.aborted && !listener?.waiting.isOver) {
      await listener?.beforeStep()
      // After a confirmation, a pause or a wait for input, the step that ended it scripts the rest.
      const source = own.steps?.length ? own : cue()
      const step = source.steps?.shift()
      if (!step) break
      const text = String(step.say ?? SILENCE).trim()
      if (text !== SILENCE) Object.assign(ending, await this.speak(turn, text))
      if (step.pause) await this.pause(turn)
      else if (step.call) await this.call(turn, step, source)
      // One wait may hold several tasks, which share its steps.
      else if (turn.options.origin !== 'message') break
    }
    turns.finish(turn, ending)
    return ending
  }

  private pause(turn: Turn): Promise<void> {
    return new Promise((resolve) => {
      this.paused.set(turn, resolve)
      turn.signal.addEventListener('abort', () => resolve())
    })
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
    const { text } = await callFromModel(turn, tool, tidyInput(input))
    this.noteRequests(text)
  }

  /** Reads them as a model would: from the line of JSON that ends a result. */
  private noteRequests(result: string): void {
    const { recorder, texts } = this.test
    const lastLine = result.slice(result.lastIndexOf('\n') + 1)
    if (!lastLine.startsWith('{"newRequests":[') || !lastLine.includes(AS_DATA)) return
    const { newRequests = [] }: News = JSON.parse(lastLine)
    for (const { id, author, text } of newRequests) {
      const request = `#${id} ${author.name}: ${text}`
      recorder.scene.newRequests.push(request)
      recorder.note(texts('new-request', { request }))
    }
  }
}

function isIn(channel: Channel, turn: Turn): boolean {
  return channelKey(turn.channel) === channelKey(channel)
}
