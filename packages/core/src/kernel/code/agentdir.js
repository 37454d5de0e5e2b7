// The module `agentdir`, which runs inside the sandbox. A script gets the same things as `ctx`.
import { call } from 'sandbox:host'

const UPDATE_ATTEMPTS = 50

/** Resolves to `{ name, output, exitCode, metadata }`, and rejects when the call is refused. */
export function tool(name, input = {}) {
  return call('tool', { name, input })
}

async function orThrow(name, input) {
  const result = await tool(name, input)
  if (result.exitCode !== 0) throw new Error(result.output)
  return result
}

async function outputOf(name, input) {
  return (await tool(name, input)).output
}

export const tools = new Proxy(Object.freeze({}), {
  // Without the exception for `then`, awaiting this object would call a tool of that name.
  get: (_, name) =>
    typeof name === 'string' && name !== 'then' ? (input) => tool(name, input) : undefined,
})

export const read = (path, options) => tool('read', { ...options, file_path: path })
export const grep = (pattern, options) => outputOf('grep', { ...options, pattern })
export const glob = (pattern, options) => outputOf('glob', { ...options, pattern })
export const ls = (path = '.') => outputOf('ls', { path })

export async function readFile(path, options) {
  return (await orThrow('read', { ...options, file_path: path, raw: true })).output
}

export function write(path, content) {
  return orThrow('write', { file_path: path, content })
}

export function edit(path, before, after, options) {
  return orThrow('edit', { ...options, file_path: path, old_string: before, new_string: after })
}

/** A3S folded its search tools into one, and scripts written since then call this. */
export function search(query, { mode = 'grep', include, case_sensitive, ...options } = {}) {
  if (mode === 'glob') return glob(query, options)
  if (mode !== 'grep') return outputOf('search', { ...options, query })
  return grep(query, { ...options, glob: include, '-i': case_sensitive === false })
}

export const bm25 = (query, options) => search(query, { ...options, mode: 'bm25' })

// A3S helpers for tools that do not exist here. The gate's refusal says more than a TypeError.
export const bash = (command) => outputOf('bash', { command })
export const git = (input) => tool('git', input)
export const verify = (input) => tool('bash', input)
export const webSearch = (input) => tool('web_search', input)

async function callState(op, input, options) {
  return (await orThrow('state', { ...options, ...input, op })).metadata
}

/** Each method takes `{ scope: 'channel' | 'member' | 'agent' }` last. */
export const state = Object.freeze({
  get: async (key, options) => (await callState('get', { key }, options)).value,
  set: async (key, value, options) => void (await callState('set', { key, value }, options)),
  delete: async (key, options) => void (await callState('delete', { key }, options)),
  list: async (prefix = '', options) => (await callState('list', { prefix }, options)).values,
  increment: async (key, by = 1, options) =>
    (await callState('increment', { key, by }, options)).value,

  /** Stores `change(current)`, and runs it again whenever someone else wrote first. */
  async update(key, change, options) {
    let seen = await callState('get', { key }, options)
    for (let attempt = 0; attempt < UPDATE_ATTEMPTS; attempt++) {
      const value = await change(seen.value)
      seen = await callState('swap', { key, value, revision: seen.revision }, options)
      if (seen.swapped) return value
    }
    throw new Error(`"${key}" kept changing during ${UPDATE_ATTEMPTS} attempts to update it`)
  },
})

async function callDocument(name, input) {
  return (await orThrow(name, input)).metadata
}

/** A change names the revision that `read` gave, and throws if that is stale. */
export const document = Object.freeze({
  list: async () => (await callDocument('document.read', { op: 'list' })).documents,
  read: (name) => callDocument('document.read', { name }),
  timeline: async (name) => (await callDocument('document.read', { op: 'timeline', name })).steps,
  change: (name, revision, value, summary) =>
    callDocument('document', { op: 'change', name, revision, value, summary }),
  undo: (name, revision) => callDocument('document', { op: 'undo', name, revision }),
  redo: (name, revision) => callDocument('document', { op: 'redo', name, revision }),
  discard: (name, revision) => callDocument('document', { op: 'discard', name, revision }),
})

async function callGroup(action, input) {
  return (await orThrow(`group.${action}`, input)).metadata
}

/** Those that act resolve to `{ member }`, whom they acted on. */
export const group = Object.freeze({
  mute: (input) => callGroup('mute', input),
  unmute: (input) => callGroup('unmute', input),
  kick: (input) => callGroup('kick', input),
  recall: (input) => callGroup('recall', input),
  members: async (input) => (await callGroup('members', input)).members,
  requests: async () => (await callGroup('requests')).requests,
  approve: (input) => callGroup('approve', input),
  decline: (input) => callGroup('decline', input),
})

/** Resolves to `{ status, headers, url, body }`. An image has a `mediaType`, and is in base64. */
export async function http(url, options) {
  const { output, metadata } = await orThrow('http', { ...options, url })
  return { ...metadata, body: output }
}

/** Resolves once the picture is in the chat, and throws with words for the member if it is not. */
export async function drawPicture(prompt) {
  await orThrow('drawPicture', { prompt })
}

/** Resolves to what a Koishi command said. An object after the arguments holds its options. */
export async function command(name, ...args) {
  const last = args.at(-1)
  const options = last?.constructor === Object ? args.pop() : undefined
  return (await orThrow('command', { name, args, options })).output
}
