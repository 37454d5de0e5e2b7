import { setTimeout as sleep } from 'node:timers/promises'
import { type AgentEvent, parseDuration } from '@agentdir/directory'
import { messageOf } from '@agentdir/kit'
import { h, type Universal } from 'koishi'
import { evalJsCode } from '../../features/code'
import type { OpenQuestion } from '../../kernel/gate/confirmations'
import { scriptTool } from '../../kernel/gate/script'
import type { Tool } from '../../kernel/gate/tool'
import { withOwn } from '../../kernel/gate/toolbox'
import { appliesIn, type Channel } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import { formatTime } from '../../kernel/util/time'
import { Refusal } from '../../kernel/util/tool-errors'
import { BOT_ID, PLATFORM } from './bot'
import { publish } from './feeds'
import { Mistake, type Step, type Utterance } from './format'
import type { Path } from './located'
import { only, type Scene } from './recorder'
import type { Cue } from './scripted-host'
import type { Stage } from './stage'

const POLL_MS = 2
const MAX_RUNS = 1000
const GROUP_ID = 'group'

/** Plays a conversation's steps on a stage, one after another. */
export class Player {
  /** How many steps are not over. Between steps, each of them waits for a person. */
  private working = 0
  private readonly errors: unknown[] = []
  private channel: Channel

  constructor(private readonly stage: Stage) {
    this.channel = this.channelOf(stage.test.steps.find((step) => 'from' in step) ?? {})
  }

  /** Resolves once all is done, or waits for a person. A Mistake is located within the step. */
  async play(step: Step): Promise<Scene> {
    const { stage } = this
    if ('from' in step) this.channel = this.channelOf(step)
    stage.cue = { ...this.cueOf(step, []), judge: step.judge }
    const parts = step.together?.map((part, index) => {
      const path = ['together', index]
      return { part, path, cue: this.cueOf(part, path) }
    }) ?? [{ part: step, path: [], cue: stage.cue }]
    for (const part of step.together ?? []) await this.introduce(part)
    const earlier = this.questions()
    const resumes = step.model && stage.scriptedHost?.hasPaused
    let wasInLine = false

    for (const { part, cue } of parts) {
      this.working++
      void this.act(part, cue)
        .then(() => resumes && !wasInLine && stage.scriptedHost?.resume())
        .catch((error) => this.errors.push(error))
        .finally(() => this.working--)
    }
    do {
      await sleep(POLL_MS)
      // A message that waits for the paused turn cannot be dealt with before that goes on.
      if (!resumes || wasInLine || !stage.scriptedHost?.isCueInLine(this.channel)) continue
      wasInLine = true
      stage.scriptedHost.resume()
    } while (this.isBusy())

    if (this.errors.length > 0) throw this.errors[0]
    const asked = this.questions().filter((pending) => !earlier.includes(pending))
    if (step.judge !== undefined && stage.scriptedHost && stage.cue.judge !== undefined) {
      const { texts } = stage.options
      const notes = only(stage.recorder.scene, 'note').map(({ text }) => text)
      const actual = notes.join('\n') || texts('nothing')
      throw new Mistake(['judge'], texts('unjudged'), {
        expected: JSON.stringify(step.judge),
        actual,
      })
    }
    return {
      ...stage.recorder.cut(),
      questions: asked.map(({ tool }) => tool),
      unused: parts.map(({ part, path, cue }) => this.firstUnused(part, path, cue)).find(Boolean),
    }
  }

  /** A newcomer's message takes Koishi longer, and would lose its place among those said together. */
  private async introduce(part: Utterance): Promise<void> {
    const { stage, channel } = this
    const session = stage.bot.compose(channel, stage.callerOf(part), '', stage.now)
    await session.observeChannel(['id'])
    await session.observeUser(['id'])
  }

  private cueOf({ model }: Utterance, path: Path): Cue {
    return {
      steps: model && [...model],
      reject: (it, message) =>
        this.errors.push(new Mistake([...path, 'model', model?.indexOf(it) ?? 0], message)),
    }
  }

  /** A live model uses no scripted steps, and others may be waiting for a person. */
  private firstUnused({ model = [] }: Step, path: Path, cue: Cue): Path | undefined {
    const { options } = this.stage
    const left = cue.steps?.length ?? 0
    if (left === 0 || options.live || this.waitCount() > 0) return undefined
    return [...path, 'model', model.length - left]
  }

  private channelOf(step: Step): Channel {
    const bot = { platform: PLATFORM, selfId: BOT_ID }
    const { id } = this.stage.callerOf(step)
    return this.stage.test.direct
      ? { ...bot, direct: true, channelId: `private:${id}`, userId: id }
      : { ...bot, direct: false, channelId: GROUP_ID, guildId: GROUP_ID }
  }

  private questions(): OpenQuestion[] {
    const { kernel, recorder } = this.stage
    const all = recorder.turns.flatMap(({ channel }) => kernel.confirmations.in(channel))
    return [...new Set(all)].filter(({ messageIds }) => messageIds.length > 0)
  }

  /** Those that stand at a `pause`, or in `waitForInput`. */
  private heldTurns(): Turn[] {
    const { kernel, scriptedHost } = this.stage
    return kernel.turns.list().filter((it) => scriptedHost?.isPaused(it) || it.listener?.isWaiting)
  }

  private waitCount(): number {
    return this.questions().length + this.heldTurns().length
  }

  private isBusy(): boolean {
    if (this.stage.kernel.decider.isJudging) return true
    const running = this.stage.recorder.turns.filter(({ signal }) => !signal.aborted)
    const inLine = this.stage.kernel.floor.waitingIn(this.channel).length
    return Math.max(this.working - inLine, running.length) > this.waitCount()
  }

  private async act(step: Step, cue: Cue): Promise<void> {
    const { stage, channel } = this
    if (step.wait !== undefined) return this.wait(parseDuration(String(step.wait)) ?? 0)
    if (step.feed !== undefined) return publish(stage, channel, step.feed, step.items ?? [])
    if (step.event !== undefined) return this.happen(step.event, step)
    if (step.webhook !== undefined) return this.deliver(step.webhook)
    if (step.eval !== undefined) {
      return this.runAlone(step, withOwn(evalJsCode, stage.kernel.tools), { code: step.eval })
    }
    if (step.run !== undefined) return this.runAlone(step, this.script(step.run), step.inputs ?? {})

    const caller = stage.callerOf(step)
    const texts = [step.say].flat().map(String)
    const file = step.attach && (await stage.attachments.send(channel, step.attach))
    const quote = step.quote === undefined ? undefined : this.quoted(String(step.quote))
    for (const [index, text] of texts.entries()) {
      const files = file && index === texts.length - 1 ? [file] : []
      const shown = [text, ...files.map(({ attrs }) => `[file ${attrs.name}]`)].join(' ')
      stage.recorder.add({ kind: 'message', from: caller.name, text: shown })
      const session = stage.bot.compose(channel, caller, text, stage.now)
      session.elements?.push(...files)
      if (quote && index === texts.length - 1) session.quote = quote
      stage.cues.set(session.event, cue)
      await stage.bot.receive(session)
    }
    await this.settle()
  }

  private quoted(words: string): Universal.Message {
    const found = this.stage.bot.internal.find(words)
    if (!found) throw new Mistake(['quote'], this.stage.options.texts('no-quote', { words }))
    const { id, authorId, text } = found
    return { id, user: { id: authorId }, content: h.escape(text), elements: [h.text(text)] }
  }

  /** Lets the time pass for which the agent waits for more. */
  private async settle(): Promise<void> {
    const { stage, channel } = this
    const { clock, bursts } = stage.kernel
    const setTime = (time: number): void => void (stage.now = time)
    while (bursts.nextEnd !== undefined) await clock.step(channel, bursts.nextEnd, setTime)
  }

  private async wait(ms: number): Promise<void> {
    const { stage } = this
    const { confirmations, turns } = stage.kernel
    const { timezone, collaboration } = stage.options.agent
    stage.recorder.add({ kind: 'wait', until: formatTime(timezone, stage.now + ms) })
    // These two go by real time.
    if (ms >= confirmations.timeoutMs) {
      for (const pending of confirmations.in(this.channel)) pending.settle({ outcome: 'expired' })
    }
    if (collaboration && ms >= collaboration.idleMs) {
      for (const { listener } of turns.list()) listener?.release()
    }
    await this.moveClock(stage.now + ms)
  }

  /** The platform tells of it, and the time passes in which more members could have been gathered. */
  private async happen(name: AgentEvent['name'], step: Step): Promise<void> {
    const { stage } = this
    const member = stage.callerOf(step)
    const { agent, texts } = stage.options
    const event = agent.events.find((candidate) => candidate.name === name)
    if (!event) throw new Mistake(['event'], texts('no-event', { name }))
    if (!appliesIn(event, this.channel)) {
      throw new Mistake(['event'], texts('event-elsewhere', { name }))
    }
    stage.recorder.note(texts(name, { name: member.name }))
    if (name === 'join-request') stage.recorder.scene.joinRequest = 'left'
    stage.bot.announce(name, this.channel, member, String(step.answer ?? ''))
    await this.moveClock(stage.now + event.gatherMs)
  }

  private async deliver(delivery: NonNullable<Step['webhook']>): Promise<void> {
    const { name, event = '', id = '', body = {} } = delivery
    const { features, recorder, options } = this.stage
    const { agent, texts } = options
    const webhook = agent.webhooks.find((candidate) => candidate.name === name)
    if (!webhook) throw new Mistake(['webhook', 'name'], texts('no-webhook', { name }))
    const message = { event, id: String(id), json: JSON.stringify(body) }
    const answer = await features.webhooks.stage(webhook, message, this.channel)
    recorder.note(texts('webhook', { name, answer }))
  }

  /** Stops at each time on the way at which something is due. */
  private async moveClock(end: number): Promise<void> {
    const { stage, channel } = this
    const { clock, lifetime } = stage.kernel
    const setTime = (time: number): void => void (stage.now = time)
    for (let runs = 0; !lifetime.aborted && (await clock.step(channel, end, setTime)); runs++) {
      if (runs < MAX_RUNS) continue
      throw new Mistake(['wait'], stage.options.texts('too-many-runs', { limit: MAX_RUNS }))
    }
  }

  private script(name: string): Tool {
    const { agent, texts } = this.stage.options
    const script = agent.scripts.find((candidate) => candidate.name === name)
    if (script) return scriptTool(script)
    const known = agent.scripts.map((it) => it.name).join(', ') || texts('nothing')
    throw new Mistake(['run'], texts('no-script', { name, known }))
  }

  private async runAlone(step: Step, tool: Tool, input: object): Promise<void> {
    const { kernel, recorder, options } = this.stage
    const caller = this.stage.callerOf(step)
    const turn = kernel.turns.create(this.channel, { origin: 'command', caller })
    if (!turn) throw new Mistake([], options.texts('not-started'))
    try {
      const { output } = await kernel.gate.callFromPerson(kernel.turns.begin(turn), tool, input)
      recorder.scene.result = { outcome: 'ok', output }
    } catch (error) {
      const outcome = error instanceof Refusal ? 'refused' : 'failed'
      recorder.scene.result = { outcome, output: messageOf(error) }
    }
    kernel.turns.finish(turn, { outcome: 'done', delivery: 'silent' })
  }
}
