import { setTimeout as sleep } from 'node:timers/promises'
import { parseDuration } from '@agentdir/directory'
import { messageOf } from '@agentdir/kit'
import type { Channel } from '../../kernel/koishi/channel'
import { callFromPerson } from '../../kernel/gate/gate'
import { Refusal, type Tool } from '../../kernel/gate/tool'
import type { Pending } from '../../kernel/gate/confirmations'
import { evalJsCode } from '../../features/code/eval-js-code'
import { scriptTool } from '../../kernel/scripts/script'
import type { Turn } from '../../kernel/turn/turn'
import { BOT_ID, PLATFORM } from './bot'
import { Mistake, type Step } from './format'
import type { Scene } from './scene'
import type { Stage } from './stage'
import { passTime } from './wait'

const POLL_MS = 2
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
    stage.cue = {
      steps: step.model && [...step.model],
      reject: (it, message) =>
        this.errors.push(new Mistake(['model', step.model?.indexOf(it) ?? 0], message)),
    }
    const earlier = this.questions()
    const resumes = step.model && stage.scriptedHost?.hasPaused

    this.working++
    void this.act(step)
      .then(() => resumes && stage.scriptedHost?.resume())
      .catch((error) => this.errors.push(error))
      .finally(() => this.working--)
    do await sleep(POLL_MS)
    while (this.isBusy())

    if (this.errors.length > 0) throw this.errors[0]
    const asked = this.questions().filter((pending) => !earlier.includes(pending))
    return {
      ...stage.recorder.cut(),
      questions: asked.map(({ tool }) => tool),
      unused: this.firstUnused(step),
    }
  }

  /** A live model uses no scripted steps, and others may be waiting for a person. */
  private firstUnused({ model = [] }: Step): number | undefined {
    const { cue, options } = this.stage
    const left = cue.steps?.length ?? 0
    if (left === 0 || options.live || this.waitCount() > 0) return undefined
    return model.length - left
  }

  private channelOf(step: Step): Channel {
    const bot = { platform: PLATFORM, selfId: BOT_ID }
    const { id } = this.stage.callerOf(step)
    return this.stage.test.direct
      ? { ...bot, direct: true, channelId: `private:${id}`, userId: id }
      : { ...bot, direct: false, channelId: GROUP_ID, guildId: GROUP_ID }
  }

  private questions(): Pending[] {
    const { engine, recorder } = this.stage
    const all = recorder.turns.flatMap(({ channel }) => engine.services.confirmations.in(channel))
    return [...new Set(all)].filter(({ messageIds }) => messageIds.length > 0)
  }

  /** Those that stand at a `pause`, or in `waitForInput`. */
  private heldTurns(): Turn[] {
    const { engine, scriptedHost } = this.stage
    return engine.turns
      .list()
      .filter(
        (turn) => scriptedHost?.isPaused(turn) || engine.services.collaboration.isWaiting(turn),
      )
  }

  private waitCount(): number {
    return this.questions().length + this.heldTurns().length
  }

  private isBusy(): boolean {
    const running = this.stage.recorder.turns.filter(({ signal }) => !signal.aborted)
    return Math.max(this.working, running.length) > this.waitCount()
  }

  private async act(step: Step): Promise<void> {
    const { stage, channel } = this
    if (step.wait !== undefined) {
      return passTime(stage, channel, parseDuration(String(step.wait)) ?? 0)
    }
    if (step.eval !== undefined) return this.runAlone(step, evalJsCode, { code: step.eval })
    if (step.run !== undefined) return this.runAlone(step, this.script(step.run), step.inputs ?? {})

    const caller = stage.callerOf(step)
    const text = String(step.say)
    stage.recorder.add({ kind: 'message', from: caller.name, text })
    return stage.bot.receive(stage.bot.compose(channel, caller, text, stage.now))
  }

  private script(name: string): Tool {
    const { agent, texts } = this.stage.options
    const script = agent.scripts.find((candidate) => candidate.name === name)
    if (script) return scriptTool(script)
    const known = agent.scripts.map((it) => it.name).join(', ') || texts('nothing')
    throw new Mistake(['run'], texts('no-script', { name, known }))
  }

  private async runAlone(step: Step, tool: Tool, input: object): Promise<void> {
    const { engine, recorder, options } = this.stage
    const caller = this.stage.callerOf(step)
    const turn = engine.newTurn(this.channel, { origin: 'command', caller })
    if (!turn) throw new Mistake([], options.texts('not-started'))
    try {
      const { output } = await callFromPerson(engine.turns.begin(turn), tool, input)
      recorder.scene.result = { outcome: 'ok', output }
    } catch (error) {
      const outcome = error instanceof Refusal ? 'refused' : 'failed'
      recorder.scene.result = { outcome, output: messageOf(error) }
    }
    engine.turns.finish(turn, { outcome: 'done', delivery: 'silent' })
  }
}
