import { EventEmitter, once } from 'node:events'
import type { Findings } from './findings'
import { AGENTS, CHANNELS, channelId, isCommand, isForModel, marksIn, type Planned } from './plan'
import { Posts } from './posts'

const CUT_OFF = /restarted|重启/
const REBOUND = /settings here were changed/
/** An agent that lets members finish answers after Koishi is done with their message. */
const LATE_MS = 45_000
const PICTURE = /base64,([^"]+)/

/** A message, and all that has become of it. */
export interface Account extends Planned {
  answers: number
  apologies: number
  /** The stickers and second bubbles that followed its answer. */
  sequels: number
  /** Whether it has had its outcome, or all the time for one. */
  closed: boolean
  /** Those bound to its channel while it was open, one bit each. */
  rightfulAgents: number
  /** The agent that it was first seen with, or -1. */
  agent: number
  /** Its place in the order in which the host took messages in, or 0. */
  admitted: number
  /** How many requests have put it to the model. */
  asked: number
  /** The reload that came while it was open, and how far it had got by then. */
  reload?: string
}

/** Only who has addressed the agent is told that a reload cut them off, and a trigger's words do not. */
const isForgivable = ({ kind, reload }: Account) => kind === 'trigger' && reload?.startsWith('core')

export const metRebind = ({ rightfulAgents }: Account) =>
  !Number.isInteger(Math.log2(rightfulAgents))

/** Follows each message to its one outcome, and each text to the agent and channel it is from. */
export class Accounts {
  readonly all: Account[]
  readonly open = new Set<Account>()
  readonly bound = Array.from({ length: CHANNELS }, (_, channel) => channel % AGENTS)
  /** Channels whose latest model request failed, which is the ground for an apology. */
  readonly failing = new Set<number>()
  readonly posts: Posts
  private readonly outcomes = new EventEmitter().setMaxListeners(0)
  private readonly rebinding = new Map<number, number>()
  private readonly muted = new Set<number>()
  private admissions = 0

  /**
   * All is allocated here, so that the accounts do not show as growth of the heap. After a spread,
   * each would have a hidden class of its own, and grow when it is first changed.
   */
  constructor(
    plan: Planned[],
    private readonly findings: Findings,
  ) {
    this.posts = new Posts(this.bound, findings)
    this.all = plan.map(({ id, channel, member, kind, deliveredTwice }) => ({
      id,
      channel,
      member,
      kind,
      deliveredTwice,
      answers: 0,
      apologies: 0,
      sequels: 0,
      closed: false,
      rightfulAgents: 0,
      agent: -1,
      admitted: 0,
      asked: 0,
      reload: undefined,
    }))
  }

  async during(account: Account, handle: () => Promise<unknown>) {
    const bound = this.bound[account.channel]
    account.rightfulAgents = (1 << bound) | (1 << (this.rebinding.get(account.channel) ?? bound))
    this.open.add(account)
    await handle()
    if (isForModel(account.kind) && account.answers + account.apologies === 0) {
      const signal = AbortSignal.timeout(LATE_MS)
      await once(this.outcomes, `${account.id}`, { signal }).catch(() => undefined)
    }
    this.open.delete(account)
    account.closed = true
  }

  /** Until `bind` is done, either agent may take a message. */
  async rebind(channel: number, agent: number, bind: () => Promise<void>) {
    this.rebinding.set(channel, agent)
    for (const account of this.openIn(channel)) account.rightfulAgents |= 1 << agent
    this.posts.noteRebind(channel, agent)
    await bind()
    this.rebinding.delete(channel)
    this.bound[channel] = agent
  }

  noteAdmitted(id: number) {
    this.all[id].admitted = ++this.admissions
  }

  noteMuted(group: string, id: number) {
    const account = this.all[id]
    const isDue = account.kind === 'mute' && channelId(account.channel) === group
    if (isDue && !this.muted.has(id)) this.findings.count('features: mutes')
    else this.findings.violate('a stray or doubled mute', { group, ...account })
    this.muted.add(id)
  }

  /** Only what is open at this very moment may be cut off. What comes a moment later may not. */
  noteReload(plugin: string) {
    for (const account of this.open) {
      const stage = account.asked > 0 ? 'in its turn' : 'before the model was asked'
      account.reload ??= `${plugin}, ${isForModel(account.kind) ? stage : 'in its script'}`
    }
  }

  /** Checks that a request or reply is all of one agent and one channel, which it returns. */
  checkMarks(what: string, text: string): number {
    const ids = [...marksIn(text, 'q'), ...marksIn(text, 'r')]
    const accounts = ids.map((id) => this.all[id])
    const agents = new Set(marksIn(text, 'a'))
    const channels = new Set([...marksIn(text, 'c'), ...accounts.map(({ channel }) => channel)])
    if (channels.size > 1) this.findings.violate(`${what} mixes channels`, [...channels])
    if (agents.size > 1) this.findings.violate(`${what} mixes agents`, [[...agents], [...channels]])

    const [agent] = agents
    for (const account of agents.size === 1 ? accounts : []) {
      if (account.agent < 0 && account.rightfulAgents & (1 << agent)) account.agent = agent
      if (account.agent === agent) continue
      this.findings.violate(`${what} has another agent's message`, { seenWith: agent, ...account })
    }
    return [...channels][0]
  }

  /** `cause` is the message that the bot sent this in answer to. */
  noteSent(to: string, text: string, cause: Account | undefined, timedOut: boolean) {
    if (marksIn(text, 'p').length > 0) return this.posts.noteSent(to, text)
    if (text.includes('Items not posted here') && this.posts.wasAway(to, 'feed')) {
      return this.findings.count('notices: feed items that came while another agent served')
    }
    const answered = marksIn(text, 'r')
    if (answered.length === 0 && (PICTURE.test(text) || marksIn(text, 'b').length > 0)) {
      return this.noteSequel(to, text, cause)
    }
    const channel = answered.length > 0 ? this.checkMarks('a reply', text) : cause?.channel
    if (channel === undefined || channelId(channel) !== to) {
      return this.findings.violate('a reply went to the wrong channel', { to, text })
    }
    for (const id of answered) this.credit(this.all[id], 'answers')
    if (answered.length > 1) this.findings.count('replies that answered several messages')
    if (answered.length === 0 && cause) this.noteApology(text, cause, timedOut)
  }

  /** Gives its outcome to each message that is closed, and to each post. */
  settle() {
    for (const post of this.posts.owed) this.findings.violate('a lost post', post)
    for (const account of this.all.filter(({ closed }) => closed)) {
      const { kind, answers, apologies } = account
      const due = kind === 'chatter' ? 0 : 1
      if (answers + apologies > due) this.findings.violate('a doubled reply', account)
      else if (due === 0) this.findings.count('messages: not addressed, and left alone')
      else if (answers === 1) this.findings.count('messages: answered once')
      else if (apologies === 1) this.findings.count('messages: told of a failure once')
      else if (isForgivable(account)) this.findings.count('messages: a trigger met a reload')
      else this.findings.violate('a lost reply', account)
      if (kind === 'trigger' && answers === 1) this.findings.count('features: triggers')
    }
  }

  private credit(account: Account, outcome: 'answers' | 'apologies') {
    account[outcome]++
    this.outcomes.emit(`${account.id}`)
  }

  /** A sticker or a second bubble comes once, after an answer of the same agent in that channel. */
  private noteSequel(to: string, text: string, cause: Account | undefined) {
    const picture = PICTURE.exec(text)?.[1]
    const [agent] = marksIn(picture ? atob(picture) : text, 'a')
    const [id] = marksIn(text, 'b')
    const answer = this.all.findLast(
      (it) =>
        (picture ? it.kind === 'sticker' : it.id === id) &&
        it.agent === agent &&
        it.answers > it.sequels &&
        channelId(it.channel) === to,
    )
    if (!answer) return this.findings.violate('a stray sticker or bubble', { to, text, cause })
    answer.sequels++
    this.findings.count(picture ? 'features: stickers' : 'features: second bubbles')
  }

  /** A turn apologizes once, to the last message that joined it, for all that it left unanswered. */
  private noteApology(text: string, cause: Account, timedOut: boolean) {
    if (cause.reload && CUT_OFF.test(text)) {
      this.findings.count(`notices: cut off by a reload of ${cause.reload}`)
    } else if (metRebind(cause) && cause.asked === 0 && REBOUND.test(text)) {
      this.findings.count('notices: the agent left while it let a member finish')
    } else if (!this.hasFailed(cause)) {
      // On a starved machine, a model that means to answer can take too long.
      if (timedOut) this.findings.count('faults: model, unplanned time-out')
      else this.findings.violate('a notice without a failure', { text, ...cause })
    }

    this.credit(cause, 'apologies')
    for (const account of this.openIn(cause.channel)) {
      const { kind, admitted, answers, apologies } = account
      const joinedEarlier = admitted > 0 && admitted < cause.admitted
      const isOwed = kind !== 'chatter' && answers + apologies === 0
      if (joinedEarlier && isOwed) this.credit(account, 'apologies')
    }
  }

  private hasFailed({ kind, channel }: Account) {
    return isCommand(kind) ? kind === 'runaway-command' : this.failing.delete(channel)
  }

  private openIn(channel: number) {
    return [...this.open].filter((account) => account.channel === channel)
  }
}
