import assert from 'node:assert/strict'
import fc from 'fast-check'
import { decide, INITIAL_STATE, noteReply } from '../src/kernel/will/policy'

const SEEDED = { seed: 20261225, numRuns: 200 }
const WILL = {
  names: ['Dicey', '骰娘'],
  keywords: ['dice'],
  followUpMs: 0,
  cooldownMs: 0,
  maxPerHour: 20,
  ambient: 0,
}
const PLAIN = {
  id: '1',
  senderId: 'a',
  senderIsBot: false,
  text: 'hello',
  direct: false,
  mentionsBot: false,
  quotesBot: false,
  busy: false,
}
const MENTION = { mentionsBot: true }
const KEYWORD = { text: 'dice' }

/** A channel at 20:00 in Shanghai. `say` replies at once to a yes; `hear` leaves the turn open. */
function channel(will = {}, settings = {}) {
  const world = {
    will: { ...WILL, ...will },
    timezone: 'Asia/Shanghai',
    now: Date.UTC(2026, 0, 1, 12),
    random: () => 0.5,
    perMemberPerMinute: 15,
    ...settings,
  }
  let state = INITIAL_STATE
  const wait = (seconds) => (world.now += seconds * 1000)
  const reply = () => (state = noteReply(state, world.now))
  const hear = (message = {}) => {
    const before = structuredClone(state)
    const decision = decide({ ...PLAIN, ...message }, state, world)
    assert.deepEqual(state, before)
    state = decision.state
    return decision
  }
  const say = (message = {}) => {
    const { speak, reason } = hear(message)
    if (speak) reply()
    return reason
  }
  return { world, wait, reply, hear, say }
}

function times(count, action) {
  return Array.from({ length: count }, (_, index) => action(index))
}

describe('the reply policy', () => {
  it('speaks when addressed, whatever holds back unaddressed speech', () => {
    const { say } = channel({
      cooldownMs: 60_000,
      maxPerHour: 0,
      quietHours: { from: 0, to: 1439 },
    })
    const messages = [{ direct: true }, MENTION, { quotesBot: true }, { text: '问骰娘吧' }]
    assert.deepEqual(messages.map(say), ['direct', 'mention', 'quote', 'name'])
    assert.equal(say({ text: 'diceyness' }), 'not-addressed')
  })

  it('takes a follow-up from the person just answered, until time is up or another is served', () => {
    const { say, hear, reply, wait } = channel({ followUpMs: 30_000 })
    hear(MENTION)
    wait(40)
    reply()
    wait(29)
    assert.deepEqual([say({ senderId: 'b' }), say()], ['not-addressed', 'follow-up'])
    wait(30)
    assert.equal(say(), 'not-addressed')
    say(MENTION)
    hear({ ...MENTION, senderId: 'b' })
    assert.equal(say(), 'not-addressed')
  })

  it('waits for a member to stop writing, up to a bound, and counts the burst once', () => {
    const { hear, wait, world } = channel({ settleMs: 4000 }, { perMemberPerMinute: 2 })
    const start = world.now
    const ends = [MENTION, {}, {}, MENTION, {}, {}, {}].map((message) => {
      const { waitsUntil } = hear(message)
      wait(3)
      return (waitsUntil - start) / 1000
    })
    assert.deepEqual(ends, [4, 7, 10, 13, 16, 19, 20])
    assert.equal(hear().reason, 'not-addressed')
    const flood = times(11, () => hear(MENTION).reason)
    assert.deepEqual(flood, ['mention', ...times(9, () => 'burst'), 'rate-limit'])
  })

  it('waits after a bare mention without settle, and lets no keyword break in', () => {
    const { hear, wait, world } = channel()
    assert.equal(hear({ ...MENTION, bare: true }).waitsUntil, world.now + 5000)
    wait(4)
    assert.equal(hear({ ...KEYWORD, senderId: 'b' }).reason, 'busy')
    assert.equal(hear().waitsUntil, world.now + 3000)
    wait(3)
    assert.equal(hear(MENTION).waitsUntil, undefined)
  })

  it("keeps a member's burst and follow-up through the reply to another", () => {
    const { hear, wait, reply } = channel({ settleMs: 2000, followUpMs: 30_000 })
    hear({ ...MENTION, senderId: 'b' })
    wait(1)
    const reasons = [KEYWORD, MENTION].map((message) => hear(message).reason)
    wait(1.5)
    reply()
    assert.deepEqual([...reasons, hear().reason], ['busy', 'mention', 'burst'])
    wait(2)
    const { reason, waitsUntil } = hear({ busy: true })
    assert.deepEqual([reason, waitsUntil], ['follow-up', undefined])
  })

  it('takes a mention in a burst of mere talk as a mention', () => {
    const { hear } = channel({ settleMs: 2000 })
    const reasons = [KEYWORD, {}, MENTION, MENTION].map((message) => hear(message).reason)
    assert.deepEqual(reasons, ['keyword', 'burst', 'mention', 'burst'])
  })

  it('holds a keyword back after any reply, and past the hourly cap', () => {
    const { say, wait } = channel({ cooldownMs: 30_000, maxPerHour: 1 })
    say(MENTION)
    const reasons = [29, 1, 3599, 1].map((seconds) => {
      wait(seconds)
      return say(KEYWORD)
    })
    assert.deepEqual(reasons, ['cooldown', 'keyword', 'hourly-cap', 'keyword'])
  })

  it("keeps quiet hours across midnight in the agent's zone", () => {
    const { say, wait } = channel({ quietHours: { from: 23 * 60, to: 7 * 60 } })
    const reasons = [179, 1, 60, 419, 1].map((minutes) => {
      wait(minutes * 60)
      return say(KEYWORD)
    })
    assert.deepEqual(reasons, ['keyword', 'quiet-hours', 'quiet-hours', 'quiet-hours', 'keyword'])
  })

  it('grows willing with talk, spends that by speaking, and loses it in silence', () => {
    const { say, wait } = channel({ ambient: 1 })
    const reluctant = times(5, () => 'not-willing')
    assert.deepEqual(
      times(11, () => say()),
      [...reluctant, 'ambient', ...reluctant],
    )
    wait(1800)
    assert.equal(say(), 'not-willing')
  })

  it('limits each member by the minute, joins included', () => {
    const { say, hear, wait } = channel()
    const reasons = times(16, (index) => hear({ ...MENTION, busy: index > 0 }).reason)
    assert.equal(reasons.indexOf('rate-limit'), 15)
    assert.equal(say({ ...MENTION, senderId: 'b' }), 'mention')
    wait(60)
    assert.equal(say(MENTION), 'mention')
  })

  it('answers flagged bots three times running, until a person addresses it', () => {
    const { say, wait } = channel()
    const bot = { ...MENTION, senderId: 'bot', senderIsBot: true }
    const reasons = times(4, () => {
      wait(120)
      say()
      return say(bot)
    })
    assert.deepEqual(reasons, ['mention', 'mention', 'mention', 'bot-limit'])
    assert.deepEqual([say(MENTION), say(bot)], ['mention', 'mention'])
  })

  for (const [direct, limit] of [
    [false, 25],
    [true, 100],
  ] as const) {
    it(`ends an exchange after ${limit} rounds while serving others, for a minute`, () => {
      const { say, wait } = channel()
      const peer = { ...MENTION, direct }
      const reasons = times(limit + 1, (index) => {
        wait(5)
        assert.equal(say({ ...MENTION, senderId: `member ${index}` }), 'mention')
        return say(peer)
      })
      assert.equal(reasons.indexOf('loop'), limit)
      wait(54)
      assert.equal(say(peer), 'loop')
      wait(1)
      assert.notEqual(say(peer), 'loop')
    })
  }

  it('ends an exchange with a peer that answers before each slow turn is over', () => {
    const { hear, reply, wait } = channel()
    const reasons = times(26, (index) => {
      wait(90)
      const { reason } = hear({ ...MENTION, busy: index > 0 })
      reply()
      return reason
    })
    assert.equal(reasons.indexOf('loop'), 25)
  })

  it('remembers no more of a crowd of 500 than of 100', () => {
    const { hear } = channel()
    const sizes = times(500, (index) => {
      const { state } = hear({ ...MENTION, senderId: String(1000 + index), busy: true })
      return JSON.stringify(state).length
    })
    assert.equal(sizes[499], sizes[99])
  })

  const step = fc.record({
    seconds: fc.nat(400),
    hold: fc.constantFrom(undefined, undefined, undefined, 'muted', 'paused'),
    message: fc.record({
      senderId: fc.constantFrom('a', 'b', 'c'),
      text: fc.constantFrom('hello', 'dice'),
      senderIsBot: fc.boolean(),
      mentionsBot: fc.boolean(),
      busy: fc.boolean(),
    }),
  })
  const talk = fc.array(step, { maxLength: 80, size: 'max' })

  function play(steps, will) {
    const { world, hear, reply, wait } = channel(will, { random: () => 0 })
    return steps.map(({ seconds, hold, message }) => {
      const at = wait(seconds)
      Object.assign(world, { hold })
      const { speak, reason } = hear(message)
      if (speak) reply()
      return { ...message, at, hold, speak, reason }
    })
  }

  it('never speaks unaddressed to a bot, into a turn, in a cooldown or past the cap', () => {
    const property = fc.property(talk, fc.nat(3), (steps, maxPerHour) => {
      const will = { ambient: 1, cooldownMs: 200_000, maxPerHour }
      const spoken = play(steps, will).filter(({ speak }) => speak)
      for (const [index, { mentionsBot, senderIsBot, busy, at }] of spoken.entries()) {
        if (mentionsBot) continue
        const lastHour = spoken.slice(0, index).filter((turn) => at - turn.at < 3_600_000)
        assert.ok(!senderIsBot && !busy)
        assert.ok(lastHour.every((turn) => at - turn.at >= will.cooldownMs))
        assert.ok(lastHour.filter((turn) => !turn.mentionsBot).length < maxPerHour)
      }
    })
    fc.assert(property, SEEDED)
  })

  it('never speaks under a hold, nor of its own accord with ambient 0', () => {
    const property = fc.property(talk, (steps) => {
      for (const { hold, speak, reason, mentionsBot, text } of play(steps, {})) {
        if (hold) assert.deepEqual([speak, reason], [false, hold])
        if (speak) assert.ok(mentionsBot || text === 'dice')
      }
    })
    fc.assert(property, SEEDED)
  })
})
