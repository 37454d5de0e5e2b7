import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { agentdir, modelEnv, startBot } from '../../packages/cli/tests/command'
import { assertForms, assertPageServed, openConsole } from '../../packages/cli/tests/console'
import { tempFolder } from '../../tests/support/files'
import { startModel } from '../../tests/support/model'
import { assertToolCall, checkout, npmInstall, run } from './support'

describe('npm install from git', () => {
  it('gives an agentdir that starts, checks and chats', async () => {
    const project = tempFolder({ 'package.json': '{ "private": true }' })
    const commit = (await run(checkout, 'git', 'rev-parse', 'HEAD')).trim()
    await npmInstall(project, `git+${pathToFileURL(checkout)}#${commit}`)

    const [dir, model] = [tempFolder(), await startModel()]
    const options = { bin: join(project, 'node_modules/.bin/agentdir'), env: modelEnv(model) }
    const page = await openConsole(await startBot(dir, options))
    await assertForms(page)
    await assertPageServed(page)
    await assertToolCall(model, page.say)

    const dicey = join(dir, 'agents/dicey')
    await run(project, options.bin, 'check', dicey)
    await assertToolCall(model, async (input) => {
      const { stdout, stderr } = await agentdir(['chat', dicey], { ...options, input })
      return stdout + stderr
    })
  })
})
