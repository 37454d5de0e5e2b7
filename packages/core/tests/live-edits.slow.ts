import assert from 'node:assert/strict'
import { renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterTest } from '../../../tests/support/cleanup'
import { tempFolder, writeFiles } from '../../../tests/support/files'
import { scriptAgent, startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

const version = (n) => ({
  ...scriptAgent(
    `import { version } from 'builtins/lib'\nconst run = () => '${n}.' + version`,
    ['state'],
    'command = "job"',
  ),
  'builtins/lib.mjs': `export const summary = 'A library', version = ${n}`,
})

async function start(options = {}) {
  // Tests ask again and again until an edit shows, which a slow machine takes many tries for.
  const config = { rateLimit: { messages: 1000, commands: 10_000 } }
  const suite = await startSuite({ agents: { gm: version(1), other: {} }, config, ...options })
  const snapshotOf = (name) =>
    suite.app.agentdir.list().find((entry) => entry.name === name)?.snapshot
  return { ...suite, snapshotOf, job: async () => (await suite.ask('job'))[0] }
}

describe('reloading', () => {
  for (const [what, files, problem] of [
    [
      'a builtin that throws',
      { 'builtins/lib.mjs': "export {}\nthrow new Error('oops')" },
      /lib\.mjs:2.*oops/,
    ],
    ['a half-written builtin', { 'builtins/lib.mjs': 'export const summary = ' }, /lib\.mjs:1/],
    ['a half-written script', { 'scripts/job.js': 'function run() {' }, /job\.js:1/],
    ['a half-written agent.acl', { 'agent.acl': 'scripts "job" {' }, /agent\.acl:1/],
    ['an emptied agent.acl', { 'agent.acl': '' }, /agent\.acl/],
    ['emptied instructions', { 'instructions.md': '' }, /instructions\.md/],
  ] as const) {
    it(`keeps the last good version after ${what}, shows the error, and recovers`, async () => {
      const { edit, job, operate, logs } = await start()
      await edit('gm', files)
      assert.equal(await job(), '1.1')
      assert.match(await operate('agentdir.status'), problem)
      assert.match(logs.join('\n'), problem)

      await edit('gm', { ...version(2), 'instructions.md': 'Mended.' })
      assert.equal(await job(), '2.2')
      assert.match(await operate('agentdir.status'), /gm: running\n/)
    })
  }

  it('loads only the agent that changed', async () => {
    const { edit, snapshotOf } = await start()
    const before = snapshotOf('other')
    await edit('gm', version(2))
    await edit('new', { 'instructions.md': 'New.' })
    assert.equal(snapshotOf('other'), before)
  })

  it('follows an editor that saves by rename, time after time', async () => {
    const { edit, root, snapshotOf } = await start()
    for (const text of ['Second.', 'Third.']) {
      await edit('gm', () => {
        writeFileSync(join(root, 'gm/.draft'), text)
        renameSync(join(root, 'gm/.draft'), join(root, 'gm/instructions.md'))
      })
      assert.equal(snapshotOf('gm').instructions, text)
    }
  })

  for (const folder of ['gm', 'gm/builtins']) {
    it(`keeps following ${folder} after it was swapped for another folder`, async () => {
      const { baseDir, root, job } = await start()
      writeFiles(join(baseDir, 'next/gm'), { ...version(2), 'instructions.md': 'Next.' })
      renameSync(join(root, folder), join(baseDir, 'old'))
      renameSync(join(baseDir, 'next', folder), join(root, folder))
      await until(async () => (await job())?.endsWith('.2'))

      writeFiles(join(root, 'gm'), { 'builtins/lib.mjs': version(3)['builtins/lib.mjs'] })
      await until(async () => (await job())?.endsWith('.3'))
    })
  }

  it('follows an agent that is a link to a folder elsewhere', async () => {
    const { edit, root, snapshotOf } = await start()
    const elsewhere = tempFolder({ 'instructions.md': 'First.' })
    await edit('linked', () => symlinkSync(elsewhere, join(root, 'linked'), 'junction'))
    await edit('linked', () => writeFiles(elsewhere, { 'instructions.md': 'Second.' }))
    assert.equal(snapshotOf('linked').instructions, 'Second.')
  })

  it('recovers when the whole root is removed and made again', async () => {
    const { edit, root, snapshotOf } = await start()
    await edit('gm', () => rmSync(root, { recursive: true }))
    await until(() => !snapshotOf('other'))
    writeFiles(join(root, 'gm'), { 'instructions.md': 'Back.' })
    await until(() => snapshotOf('gm')?.instructions === 'Back.')
  })

  it('is not held off by a file that never rests', async () => {
    const { root, snapshotOf } = await start()
    const logging = setInterval(
      () => writeFiles(join(root, 'gm'), { 'a.log': `${Date.now()}` }),
      20,
    )
    afterTest(() => clearInterval(logging))
    writeFiles(join(root, 'gm'), { 'instructions.md': 'Second.' })
    await until(() => snapshotOf('gm').instructions === 'Second.')
  })

  it('can poll', async () => {
    const { edit, job, snapshotOf } = await start({ config: { poll: true } })
    await edit('gm', version(2))
    await until(async () => (await job()) === '2.2')
    await edit('new', { 'instructions.md': 'New.' })
    await until(() => snapshotOf('new'))
  })

  it('leaves no more timers, watchers, listeners or commands after 20 times than after one', async () => {
    const { app, fork, job, operate } = await start()
    const count = (kind) => process.getActiveResourcesInfo().filter((name) => name === kind).length
    const census = () => ({
      watchers: count('FSEventWrap'),
      listeners: Object.values(app.lifecycle._hooks).flat().length,
      middleware: app.$processor._hooks.length,
      commands: app.$commander._commandList.length,
      disposables: fork.runtime.disposables.length,
    })
    async function reload(n) {
      fork.update({ bindings: [{ agent: 'gm', selfId: ['bot', String(n)] }] }, true)
      await operate('agentdir.reload gm')
      assert.equal(await job(), '1.1')
    }

    await reload(0)
    const [afterOne, timers] = [census(), count('Timeout')]
    for (let n = 1; n <= 20; n++) await reload(n)
    assert.ok(afterOne.watchers > 0)
    assert.deepEqual(census(), afterOne)
    await until(() => count('Timeout') <= timers + 1)

    fork.dispose()
    await until(() => count('FSEventWrap') === 0)
  })
})
