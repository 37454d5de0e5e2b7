// Opens what write-group.ts kept of each release with today's build, as a user would.
import assert from 'node:assert/strict'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Time } from 'koishi'
import { BOB } from '../adapters/onebot-server'
import { takeCleanup } from '../support/cleanup'
import { callTool, textsOf } from '../support/model'
import { until } from '../support/wait'
import { assertHolds, copyOf, evalCode, factsOf, RELEASES, WRITTEN_AT } from './bot'
import { feedOf, type GroupBot, JOIN_FLAG, openGroupBot, QQ_GROUP } from './group'

const OPENED_AT = WRITTEN_AT + 10 * Time.minute

const releases = RELEASES.filter((release) => release !== '0.1.0')
assert.ok(releases.length > 0)

for (const release of releases) {
  describe(`the folder of a killed group bot from ${release}`, () => {
    let group: GroupBot
    let folder: string
    /** Read at the start, since most tests add to it. */
    let spent: object
    let stop: () => Promise<void>

    before(async () => {
      folder = copyOf(release, 'group')
      group = await openGroupBot(folder, OPENED_AT, feedOf(3, 2, 1))
      stop = takeCleanup()
      spent = (await group.agentdir.ledger.spending()).total
    })
    after(() => stop?.())

    const reported = JSON.parse(
      readFileSync(join(__dirname, release, 'group/reported.json'), 'utf8'),
    )

    /** What a tool answers the model. */
    async function resultOf(channel: string, call: ReturnType<typeof callTool>) {
      await group.ask(channel, 'go on', call, 'Done.')
      return textsOf(group.model.requests.at(-1), 'tool').at(-1)
    }

    it('has its ledger, with the turn that was cut off', async () => {
      const kept = async () => (await group.ledger()).filter(({ at }) => at < OPENED_AT)
      await until(async () => (await kept()).length > reported.ledger.length, 'the draft')
      const [last, ...finished] = await kept()
      assert.deepEqual(finished.map(factsOf), reported.ledger)
      assertHolds(last.explanation, 'cut off by a restart')
      assert.deepEqual([last.agent, last.channel.channelId], ['herald', 'main'])
    })

    it('has the money that it spent, in each currency', () => {
      assert.deepEqual(Object.keys(reported.total.cost.amounts).sort(), ['CNY', 'USD'])
      assert.deepEqual(spent, reported.total)
    })

    it('has every approval', () => {
      const { requests, dormant } = group.agentdir.grants.of('herald')
      const approved = requests.flatMap((it) => (it.approved ? it.kind : [])).sort()
      assert.deepEqual(
        [approved.join(' '), dormant],
        ['draw feed hand-off join-request moderation self-moderation web webhook', 0],
      )
    })

    it("posts a feed's items and a webhook's deliveries once, also those that waited", async () => {
      const { deliver, posts, operate } = group
      assert.match(await deliver('first'), /^200/)
      await until(() => posts('news').length > 0, 'the new item')
      assert.deepEqual(posts('paused'), [])
      await operate('paused', 'agentdir.resume')
      assert.match(await deliver('second'), /^202/)
      await until(() => posts('news').length >= 2 && posts('paused').length >= 4, 'the posts')
      assert.deepEqual(posts('news'), ['Delivery second', 'Item 3'])
      assert.deepEqual(posts('paused'), ['Delivery first', 'Delivery second', 'Item 2', 'Item 3'])
    })

    it('lets an admin answer the request to join that waited', async () => {
      const call = (name: string, input = {}) =>
        group.agentdir.tool({ channel: QQ_GROUP }, name, input)
      assertHolds((await call('group.requests')).output, 'I build castles')
      await call('group.approve', { member: 7 })
      assert.deepEqual(group.qq.joinRequests[JOIN_FLAG].answer, [true, undefined])
    })

    it("has used up the hour's unattended actions, and a member's pictures", async () => {
      assertHolds(await group.spam(BOB), 'used up')
      assert.deepEqual(group.qq.moderated, [])
      assert.match(
        await resultOf('main', callTool('drawPicture', { prompt: 'a bee' })),
        /more tomorrow/,
      )
    })

    it("has a channel's overrides", async () => {
      group.model.script('First.\n\nSecond.')
      await group.say('tuned', 'dice')
      const request = group.model.requests.at(-1)
      assert.equal(request.model, 'other')
      assertHolds(JSON.stringify(request), 'This group is for beginners.')
      assert.deepEqual(
        group.bot.sent.slice(-2).map(({ text }) => text),
        ['First.', 'Second.'],
      )
    })

    it('recalls a shared note in another group', async () => {
      assertHolds(await group.ask('elsewhere', 'who am I?', 'You.'), 'keeps bees')
      const [{ at, important }] = (await group.agentdir.memory.list({ agent: 'herald' })).items
      assert.deepEqual([new Date(at).getUTCFullYear(), important], [2026, true])
    })

    it('searches past chat, but not from before a clearing', async () => {
      const found = await resultOf('cleared', callTool('searchChat', { query: 'clearing' }))
      assertHolds(found, 'talk after')
      assert.doesNotMatch(found, /talk before/)
    })

    it('has an edit, and carries out the recall that the kill interrupted', async () => {
      const journals = ['agentdir', 'agentdir-host'].map((it) =>
        join(folder, 'data', it, 'recalls.v1.jsonl'),
      )
      await until(() => !journals.some(existsSync), 'the recall')
      const request = await group.ask('revised', 'again', callTool('searchChat'), 'Yes.')
      assertHolds(request, 'too long for the line. words that are')
      assert.doesNotMatch(request, /a typo|regretted/)
    })

    it('neither transcribes a voice nor tries a failed link again', async () => {
      assertHolds(
        await group.ask('media', 'again', 'Yes.'),
        '> spoken words',
        'could not be loaded',
      )
      assert.deepEqual(group.heard, [])
      assert.doesNotMatch(group.logs.join('\n'), /was not loaded/)
    })

    it('withholds what the provider has refused', async () => {
      const request = await group.ask('filtered', 'again', 'Yes.')
      assertHolds(request, 'harmless words')
      assert.doesNotMatch(request, /forbidden/)
    })

    it('searches its documents, and pays for no vector again', async () => {
      await group.untilEmbedded()
      const search = (query: string) => resultOf('desk', callTool('searchKnowledge', { query }))
      assertHolds(await search('money back'), 'Refund within a week')
      assertHolds(await search('炸药'), '封禁七天')
      assert.doesNotMatch(group.embedded.join(), /Refund|封禁/)
    })

    it("has the spawn and the tour of the studio's build", async () => {
      const code = 'const { spawn, tour } = CS.studio.build.getState()\nreturn [spawn, tour]'
      assertHolds(await resultOf('site', evalCode(code)), '[1,1,1]', '[1,1,2]', '"lookAt":[0,0,0]')
    })

    it('has the versions of a file', async () => {
      const { files } = group.agentdir
      const texts = []
      for (const { origin, revision } of await files.versions('herald', 'instructions.md')) {
        texts.push([origin, (await files.readVersion('herald', 'instructions.md', revision)).text])
      }
      assert.deepEqual(texts, [
        ['discarded', 'Never saved.\n'],
        ['saved', 'You run a busy group.\n'],
        ['disk', 'You run a group.\n'],
      ])
    })

    it('tells a deleted agent from its namesake', async () => {
      const { files, bindings } = group.agentdir
      const [item] = await files.trash()
      await files.restore(item.id)
      const { channels } = await bindings.list({ search: 'lobby' })
      assert.equal(channels[0].claims[0].agent, 'guest-old')
    })

    it('gave no cause for a warning', () => {
      const warnings = group.logs.filter((line) => /\[[WE]\]/.test(line))
      assert.deepEqual(
        warnings.filter((line) => !/unattended|These pages have no text/.test(line)),
        [],
      )
    })
  })
}
