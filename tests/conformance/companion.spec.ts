import assert from 'node:assert/strict'
import { join } from 'node:path'
import { loadDirectory } from '@agentdir/directory'
import { until } from '../support/wait'
import { allTextOf, GROUP, onEachHost } from './on-each-host'

const ROOT = join(__dirname, '../../agents')

onEachHost('the example agent companion', (start) => {
  it('answers with its lore and a sticker, on the default model alone', async () => {
    assert.deepEqual((await loadDirectory(join(ROOT, 'companion'))).diagnostics, [])
    // Its folder's tests cover the waiting, which here would take real seconds.
    const atOnce = { will: { settle: 0 }, replies: { bubbles: false } }
    const bindings = [{ agent: 'companion', ...atOnce }]
    const { ask, model, bot } = await start({
      config: { root: ROOT, only: ['companion'], bindings },
    })

    model.script('只是嗓门大 [sticker: 无语]')
    await ask('阿柚，你们老板娘凶不凶', GROUP)
    await until(() => bot.sent.some(({ content }) => content.includes('<img')), 'the sticker')
    assert.equal(
      bot.sent
        .map(({ text }) => text)
        .join('')
        .trim(),
      '只是嗓门大',
    )
    const [request] = model.requests
    assert.match(allTextOf(request), /毛线买多了/)
    assert.doesNotMatch(JSON.stringify(request), /五子棋|evalJsCode/)
  })
})
