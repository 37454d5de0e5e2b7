import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Service } from 'koishi'
import { startApp } from '../../support/app'
import { tempFolder } from '../../support/files'
import { startModel } from '../../support/model'
import { checkoutHost } from '../hosts/checkout'

describe('a checkout of YesImBot', () => {
  const sources = { 'core/src/agents/tools.ts': '', 'core/src/config.ts': 'maxBytesPerImage' }
  const manifest = (dependencies = {}) => ({
    'core/package.json': JSON.stringify({ main: 'dist/index.cjs', dependencies }),
  })
  /** Not YesImBot: a service that only keeps what it is given. */
  const build = {
    'node_modules/koishi/index.js': 'throw new Error("a second Koishi")',
    'core/dist/index.cjs': `exports.default = class extends require('koishi').Service {
      constructor(ctx, config) {
        super(ctx, 'yesimbot')
        this.given = { config }
        this.model = { register: (provider) => ((this.given.provider = provider), () => {}) }
      }
    }`,
  }

  it('must exist and be built', () => {
    assert.throws(() => checkoutHost(tempFolder()), /not a checkout/)
    assert.throws(() => checkoutHost(tempFolder(manifest())), /not built.*index\.cjs/)
  })

  it('is told apart by its files', () => {
    const detect = (files) => {
      const host = checkoutHost(tempFolder({ ...manifest(), ...sources, ...build, ...files }))
      return [host.generation, host.repliesByTool]
    }
    const g3 = manifest({ '@yesimagent/core': '0.0.4' })
    assert.deepEqual(detect({}), ['G1', false])
    assert.deepEqual(detect({ 'core/src/channels/context.ts': '' }), ['G2', false])
    assert.deepEqual(detect({ ...g3, 'core/src/agents/tools.ts': 'send_message' }), ['G3', true])
  })

  it('is loaded on our Koishi, with settings and a provider', async () => {
    const host = checkoutHost(tempFolder({ ...manifest(), ...sources, ...build }))
    const { baseURL } = await startModel()
    const { app } = await startApp((app) => host.load(app, { baseURL, imageInput: true }))
    assert.ok(app.get('yesimbot') instanceof Service)
    const { config, provider } = app.get('yesimbot').given
    assert.equal(provider.chat('test').modelId, 'test')
    const models = JSON.parse(readFileSync(join(config.basePath, 'models.json'), 'utf8'))
    assert.deepEqual(models.chat[config.chatModel].modalities.input, ['text', 'image'])
  })
})
