import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { resolve } from 'node:path'
import type {} from '@koishijs/plugin-server'
import type { Context } from 'koishi'
import { layoutOf } from '../layout'
import { text } from '../messages'
import { environmentProblem } from '../model'
import { leavesAdminToUs, provideAdmin } from './admin'
import type { BotLoader } from './loader'
import { isLoopbackHost, urlOf } from './network'

async function boundAddress(app: Context): Promise<AddressInfo | undefined> {
  const server = app.get('server')
  if (!server?.port) return undefined
  if (!server._http.listening) await once(server._http, 'listening')
  return server._http.address() as AddressInfo
}

async function loginLine(app: Context, loader: BotLoader): Promise<string> {
  const auth = loader.writtenConfigOf('auth')
  const file = loader.filename
  if (!auth) return text('start.no-login', { file })
  if (!app.get('auth')) return text('start.login-broken')
  return leavesAdminToUs(auth) ? provideAdmin(app) : text('start.login-configured', { file })
}

/** Tells the operator where the started bot is, and what to do next. */
export async function announce(app: Context, loader: BotLoader): Promise<void> {
  const problem = environmentProblem()
  if (problem) console.error(problem)

  if (loader.configOf('agentdir') && !app.get('agentdir')) console.error(text('start.no-agents'))

  const bound = await boundAddress(app)
  if (!bound) return console.log(text('start.running-without-console'))
  if (!isLoopbackHost(bound.address)) {
    console.error(text('start.exposed', { host: bound.address, port: bound.port }))
  }

  const url = urlOf(bound)
  const agents = resolve(app.baseDir, layoutOf(loader).agents)
  const lines = ['', text('start.running', { url, agents })]
  if (app.get('console')) lines.push(await loginLine(app, loader))
  const host = loader.configOf('agentdir-host')
  if (host) {
    const model = host.chatModel
    lines.push(model ? text('start.model', { model }) : text('start.no-model', { url }))
  }
  console.log([...lines, '', text('start.how-to-stop'), ''].join('\n'))
}
