import { once } from 'node:events'
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import HTTP from '@koishijs/plugin-http'
import { WebSocketServer } from 'ws'
import type { Host } from '../conformance/hosts'
import { afterTest } from '../support/cleanup'
import { PNG, scriptAgent, startSuite } from '../support/suite'
import { until } from '../support/wait'

export const MARKDOWN = [
  '# Result',
  'It is **bold** that a < b.',
  '| Die | Value |\n| --- | --- |\n| d6 | 4 |',
  '```js\nif (a*b < c && d) x_y_z()\n```',
].join('\n\n')

export const PLAIN = [
  'Result',
  'It is bold that a < b.',
  'Die | Value\nd6 | 4',
  'if (a*b < c && d) x_y_z()',
].join('\n\n')

async function bodyOf(request) {
  const bytes = await buffer(request)
  const type = request.headers['content-type'] ?? ''
  if (!type.startsWith('multipart/')) return bytes.length > 0 ? JSON.parse(String(bytes)) : {}
  const form = await new Response(bytes, { headers: { 'content-type': type } }).formData()
  const upload = form.get('files[0]') as File
  const file = Buffer.from(await upload.arrayBuffer()).toString('base64')
  return { ...JSON.parse(String(form.get('payload_json'))), file, fileName: upload.name }
}

/**
 * A platform's HTTP API and gateway on loopback, with an image at `/image.png`. `answer` gives the
 * status and JSON for a route such as `GET /gateway`, and `refusalOf` the last frame for a client
 * that is turned away.
 */
export async function startServer({
  answer = undefined,
  greeting,
  onFrame,
  refusalOf = undefined,
}) {
  const routes: string[] = []
  /** Further files to serve, by path. */
  const files: Record<string, Buffer> = {}
  const server = createServer(async (request, response) => {
    const route = `${request.method} ${request.url}`
    routes.push(route)
    if (files[request.url]) return response.end(files[request.url])
    if (route === 'GET /image.png') return response.end(Buffer.from(PNG, 'base64'))
    const [status, json] = answer?.(route, await bodyOf(request)) ?? [404, {}]
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json))
  })
  const gateway = new WebSocketServer({ server })
  const push = (frame) => gateway.clients.forEach((client) => client.send(JSON.stringify(frame)))
  gateway.on('connection', (socket, request) => {
    const refusal = refusalOf?.(request)
    if (refusal) {
      socket.send(JSON.stringify(refusal))
      return socket.close()
    }
    socket.on('message', (data) => onFrame(JSON.parse(String(data))))
    push(greeting)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  afterTest(() => {
    gateway.clients.forEach((client) => client.terminate())
    server.close().closeAllConnections()
  })
  const host = `127.0.0.1:${(server.address() as { port: number }).port}`
  return { http: `http://${host}`, ws: `ws://${host}`, routes, files, push }
}

/** Core and the host behind a real adapter, with an agent whose script `job` returns its input. */
export async function startWithAdapter(platform: string, adapter, config: object, host?: Host) {
  let fork
  const suite = await startSuite({
    host,
    agents: {
      gm: scriptAgent(
        'function run(ctx, { text }) { return text }',
        ['state'],
        'inputs = { text = { type = "string" } }',
      ),
    },
    config: { trusted: ['gm'] },
    load(app) {
      app.plugin(HTTP)
      fork = app.plugin(adapter, config)
    },
  })
  afterTest(() => fork.dispose())
  const { app } = suite
  const bot = await until(() => app.bots.find((it) => it.platform === platform && it.isActive))

  /** Runs `push`, and resolves once Koishi is done with the message that it brings. */
  function handled(push: () => void) {
    return new Promise((resolve) => {
      app.once('middleware', resolve)
      push()
    })
  }
  const target = (id: string, type = 0) => ({ platform, selfId: bot.selfId, channel: { id, type } })
  return { ...suite, handled, target, messenger: app.get('yesimbot').messenger }
}

/** The files of an agent that posts each event's name, and its first member's. */
export const EVENT_AGENT = scriptAgent(
  'const run = (ctx, { event, members }) => `${event} ${members[0].name}`',
)
for (const name of ['member-joined', 'member-left', 'poke']) {
  EVENT_AGENT['agent.acl'] += `\nevents "${name}" { script = "job"  gather = "0.05s" }`
}

export const ART_FILE = Buffer.from([0, 255, 128, 10])

/** Makes the document `wall` of a plugin's kind, and gives the function that offers it. */
export async function makeArt({ app, edit }, channel: object) {
  await edit('gm', { 'agent.acl': 'collaboration {}\nuses { bridges = ["art"] }' })
  const { agentdir } = app
  agentdir.documents.kind('art', {
    picture: () => Buffer.from(PNG, 'base64'),
    file: ({ name, content }) => ({ name: `${name}.art`, bytes: content }),
  })
  const guard = { name: 'wall', revision: 0 }
  agentdir.bridge('art', {
    make: (call) => agentdir.documents.change(call, { ...guard, kind: 'art', content: ART_FILE }),
  })
  const where = { channel: { ...channel, direct: false } }
  await agentdir.tool(where, 'art.make', {})
  return () => agentdir.tool(where, 'preparePublish', { ...guard, revision: 1 })
}

export function imagesOf(request) {
  return request.messages
    .flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .flatMap((part) => (part.type === 'image_url' ? [part.image_url.url.split(',')[1]] : []))
}

/** A model step that says `text`, with `IMAGE` as a tag for the image that it was shown. */
export function withImage(text: string) {
  return (request) => {
    const [address] = /asset:\/\/\w{32}/.exec(JSON.stringify(request.messages))
    return text.replace('IMAGE', `<img src="${address}"/>`)
  }
}
