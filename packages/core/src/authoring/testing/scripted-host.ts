import { randomUUID } from 'node:crypto'
import { h, type Session } from 'koishi'
import { AS_DATA, type News } from '../../features/collaboration'
import { isBareMention } from '../../kernel/chat/recalls'
import type { Kernel } from '../../kernel/kernel'
import { type Channel, channelKey, channelOf } from '../../kernel/koishi/channel'
import type { SettledBurst } from '../../kernel/reply/bursts'
import type { SpeakLater } from '../../kernel/reply/decider'
import type { Ending, Task } from '../../kernel/turn/host'
import { causeOfTask, type Turn } from '../../kernel/turn/turn'
import type { Attachments } from './attachments'
import type { ModelStep, Step } from './format'
import type { Recorder } from './recorder'
import type { Texts } from './texts'

/** `@bot` has become an element by now. */
const OTHER_MEMBER = /(?<!\w)@([\p{L}\p{N}_-]+)/gu

/** What the test gives the model to do in the present step. */
export interface Cue {
  /** Those that are left. Absent when the step has no `model`. */
  steps?: ModelStep[]
  /** Absent once the judge has been asked. */
  judge?: Step['judge']
  /** Reports a step that no model could have taken. */
  reject(step: ModelStep, message: string): void
}

/** As much of the stage as the model's stand-in needs. */
interface StageParts {
  kernel: Kernel
  recorder: Recorder
  attachments: Attachments
  cue: Cue
  cues: WeakMap<Session['event'], Cue>
  options: { texts: Texts }
}

/** Takes a host's place in core's loop, with a model that does what the test says. */
export class ScriptedHost {
  /** The turns that stand at a `pause`, with what lets each go on. */
  private readonly paused = new Map<Turn, () => void>()

  constructor(private readonly stage: StageParts) {}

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

  async perform(channel: Channel, task: Task): Promise<Ending> {
    const { turns } = this.stage.kernel
    for (const turn of turns.list()) if (isIn(channel, turn)) turn.listener?.release()
    const turn = turns.create(channel, causeOfTask(task, randomUUID()))
    return turn ? this.play(turn) : { outcome: 'aborted', delivery: 'silent' }
  }

  /** The model's verdict, if a join request is being screened. */
  screen(): string | undefined {
    const { kernel, cue } = this.stage
    if (!kernel.turns.list().some(({ options }) => options.name === 'join-request'))
      return undefined
    this.noteIfUnscripted()
    return String(cue.steps?.shift()?.say ?? '')
  }

  /** Answers as the judge's model would. */
  judge(): string {
    const { cue, recorder, options } = this.stage
    const { judge = false } = cue
    cue.judge = undefined
    const { speak, why = '' } = typeof judge === 'boolean' ? { speak: judge } : judge
    if (!speak) recorder.note(options.texts('not-answering', { reason: 'judge-declined' }))
    return `${speak ? 'YES' : 'NO'}: ${why}`
  }

  /** Asks Will about a message that no command has taken, and answers it if Will says so. */
  async hear(session: Session): Promise<void> {
    const { kernel, recorder, options } = this.stage
    const { texts } = options
    const caller = kernel.members.callerOf(session)
    const turn = kernel.turns.create(channelOf(session), { origin: 'message', caller, session })
    if (!turn) return

    const running = kernel.turns.list().filter(({ listener }) => !listener?.isWaiting)
    const words = h.select(session.elements ?? [], 'text').map(({ attrs }) => attrs.content)
    const message = {
      id: session.messageId ?? '',
      senderId: caller.id,
      senderIsBot: false,
      text: words.join(' '),
      direct: session.isDirect,
      mentionsBot: session.stripped.atSelf,
      quotesBot: false,
      addressees: [...words.join(' ').matchAll(OTHER_MEMBER)]
        .map(([, name = '']) => name)
        .filter((name) => name !== caller.id),
      bare: isBareMention(session.elements ?? [], session.selfId) || undefined,
      busy: running.length > 0,
    }
    const speakLater: SpeakLater = async (decision) => {
      turn.options.decision = decision
      this.noteIfUnscripted()
      this.play(turn).catch((error) => kernel.log.unexpected('cannot play a turn', error))
    }
    // Found first, since a decision to speak ends that turn's wait.
    const open = this.openTurnIn(turn.channel)
    const decision = await kernel.decider.decide(turn, message, undefined, speakLater)
    const { id, speak, reason, waitsUntil } = decision
    if (reason === 'unjudged') return
    if (!speak) return recorder.note(texts('not-answering', { reason }))
    turn.options.decision = { id, reason }
    if (waitsUntil === undefined) return this.answer(turn, open)
    kernel.bursts.hold({ turn, decision }, waitsUntil, (burst) => this.answerBurst(turn, burst))
  }

  private async answerBurst({ channel }: Turn, { cause }: SettledBurst): Promise<boolean> {
    const turn = this.stage.kernel.turns.create(channel, cause)
    if (turn) await this.answer(turn)
    return turn !== undefined
  }

  private openTurnIn(channel: Channel): Turn | undefined {
    return this.stage.kernel.turns
      .list()
      .find((it) => isIn(channel, it) && (this.isPaused(it) || it.listener?.isWaiting))
  }

  /** Plays a message's turn, or joins it to the one that is open. */
  private async answer(turn: Turn, open = this.openTurnIn(turn.channel)): Promise<void> {
    const { caller, session, later = [] } = turn.options
    if (caller) for (const it of [session, ...later]) open?.join(caller, it)
    open?.said.clear()
    if (open && this.isPaused(open)) return
    const cue = (session && this.stage.cues.get(session.event)) ?? this.stage.cue
    this.noteIfUnscripted(cue)
    if (!open) await this.play(turn, cue)
  }

  /** Whether the present step's message is waiting for another member's turn to end. */
  isCueInLine(channel: Channel): boolean {
    const { kernel, cue, cues } = this.stage
    return kernel.floor.waitingIn(channel).some(({ event }) => cues.get(event) === cue)
  }

  private noteIfUnscripted(cue = this.stage.cue): void {
    const { recorder, options } = this.stage
    if (cue.steps) return
    recorder.scene.unscripted = true
    recorder.note(options.texts('unscripted'))
  }

  private async play(turn: Turn, own = this.stage.cue): Promise<Ending> {
    const { kernel, recorder, options } = this.stage
    const { turns, steps } = kernel
    const ending: Ending = { outcome: 'done', delivery: 'silent' }
    recorder.scriptedTurns.add(turns.begin(turn))

    while (!turn.signal.aborted && !turn.listener?.isOver) {
      // After a confirmation, a pause or a wait for input, the step that ended it scripts the rest.
      const cue = own.steps?.length || this.isCueInLine(turn.channel) ? own : this.stage.cue
      const progress = { hasSpoken: ending.delivery !== 'silent', mayWait: true }
      const step = cue.steps?.length && (await steps.next(turn, progress)) && cue.steps.shift()
      if (!step) break

      const text = String(step.say ?? '').trim()
      const calls = step.call ? [{ name: step.call, input: step.input }] : []
      if (turn.said.has(text)) recorder.note(options.texts('repeated', { text }))
      const speech = steps.takeAnswer(turn, { text, calls })
      if (speech) await this.deliver(turn, speech, ending)
      if (step.pause) await this.pause(turn)
      else if (step.call) await this.call(turn, step, cue)
      // One wait may hold several tasks, which share its steps.
      else if (turn.options.origin !== 'message') break
    }
    turns.finish(turn, ending)
    return { ...ending, outcome: turn.stopReason ?? ending.outcome }
  }

  /** Bubbles, stickers and the like are made as in a chat, but with no pause between them. */
  private async deliver(turn: Turn, speech: string, ending: Ending): Promise<void> {
    const { kernel, recorder } = this.stage
    const post = async (content: h[]): Promise<boolean> =>
      Object.assign(ending, await turn.post(content)).delivery === 'delivered'
    await kernel.steps.deliver(turn, speech, {
      isLive: false,
      isOvertaken: () => false,
      async say(text) {
        recorder.scriptedReply = text
        await post([h.text(text)])
        return text
      },
      post,
      count: () => 1,
      left: () => turn.allowance.left,
    })
  }

  private pause(turn: Turn): Promise<void> {
    return new Promise((resolve) => {
      this.paused.set(turn, resolve)
      turn.signal.addEventListener('abort', () => resolve())
    })
  }

  private async call(turn: Turn, step: ModelStep, cue: Cue): Promise<void> {
    const { kernel, attachments, options } = this.stage
    const { tools, direct } = kernel.steps.briefingOf(turn)
    const { call: name = '', input = {} } = step
    if (name === 'read' && !attachments.isEmpty) return attachments.read(kernel.gate, turn, input)
    const offered = direct.find((tool) => tool.name === name) ?? { name }
    const answer = tools.has(name) && (await kernel.steps.call(turn, offered, input))
    if (answer) return this.noteRequests(answer.text)
    const known = [...tools.keys()].join(', ')
    cue.reject(step, options.texts('not-offered', { tool: name, known }))
  }

  /** Reads them as a model would: from the line of JSON that ends a result. */
  private noteRequests(result: string): void {
    const { recorder, options } = this.stage
    const lastLine = result.slice(result.lastIndexOf('\n') + 1)
    if (!lastLine.startsWith('{"newRequests":[') || !lastLine.includes(AS_DATA)) return
    const { newRequests = [] }: News = JSON.parse(lastLine)
    for (const { id, author, text } of newRequests) {
      const request = `#${id} ${author.name}: ${text}`
      recorder.scene.newRequests.push(request)
      recorder.note(options.texts('new-request', { request }))
    }
  }
}

function isIn(channel: Channel, turn: Turn): boolean {
  return channelKey(turn.channel) === channelKey(channel)
}
